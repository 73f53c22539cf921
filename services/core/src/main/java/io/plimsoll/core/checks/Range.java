package io.plimsoll.core.checks;

import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Value;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The acceptable values. Both ends are inclusive, and a missing end is open. */
public record Range(@Nullable BigDecimal min, @Nullable BigDecimal max) {
  public Range {
    if (min == null && max == null) {
      throw new InvalidInputException(
          "min", "or max is required: a check needs at least one limit");
    }
    if (min != null && max != null && min.compareTo(max) > 0) {
      throw new InvalidInputException(
          "min",
          "must not be greater than max: %s is above %s"
              .formatted(min.toPlainString(), max.toPlainString()));
    }
  }

  public static Range from(Fields fields) {
    BigDecimal min = fields.optional("min").map(Value::decimal).orElse(null);
    BigDecimal max = fields.optional("max").map(Value::decimal).orElse(null);
    return fields.build(() -> new Range(min, max));
  }

  public boolean accepts(Ratio value) {
    return (min == null || value.compareWith(min) >= 0)
        && (max == null || value.compareWith(max) <= 0);
  }

  public boolean accepts(Compared compared) {
    Ratio value = compared.value();
    if (value != null) {
      return accepts(value);
    }
    return compared.direction() > 0 ? max == null : min == null;
  }
}
