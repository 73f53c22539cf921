package io.plimsoll.core.containers;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.history.DateRange;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Days on which nobody is notified, no load is expected and nothing is learned. One of its parts is
 * set.
 *
 * @param holidays whose public holidays they are: a country's code, or a region's such as DE-BY
 */
public record QuietPeriod(@Nullable DateRange dates, @Nullable String holidays) {
  public static final List<String> FIELDS = List.of("from", "to", "holidays");

  public static QuietPeriod from(Fields fields) {
    if (fields.hasAny("holidays")) {
      if (fields.hasAny("from", "to")) {
        throw fields.invalid("holidays", "cannot stand beside from or to: write two quiet periods");
      }
      return new QuietPeriod(
          null, fields.required("holidays").name().strip().toUpperCase(Locale.ROOT));
    }
    LocalDate from =
        fields
            .optional("from")
            .orElseThrow(() -> fields.invalid("from", "or holidays is required"))
            .date();
    LocalDate to = fields.optional("to").map(DocumentValue::date).orElse(from);
    return new QuietPeriod(fields.build(() -> new DateRange(from, to)), null);
  }

  /** The period as {@link #from} reads it. */
  public Map<String, Object> toFields() {
    return dates == null
        ? Map.of("holidays", requireNonNull(holidays))
        : Map.of("from", dates.from().toString(), "to", dates.to().toString());
  }
}
