package io.plimsoll.checkfile.definitions;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerPatterns;
import io.plimsoll.core.containers.QuietPeriod;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.runtime.schedules.Holidays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A quiet period as people write it.
 *
 * @param containers patterns of {@code datastore/name}, in which a star stands for anything
 */
public record QuietPeriodSpec(long id, String name, List<String> containers, QuietPeriod period) {
  private static final int MAX_PATTERNS = 1_000;

  public static QuietPeriodSpec from(long id, Fields fields) {
    fields.only(
        Stream.concat(Stream.of("id", "name", "containers"), QuietPeriod.FIELDS.stream()).toList());
    List<String> containers =
        fields.oneOrMore("containers").stream().map(DocumentValue::name).toList();
    if (containers.isEmpty() || containers.size() > MAX_PATTERNS) {
      throw fields.invalid(
          "containers",
          "must be from 1 to 1,000 names or patterns, such as \"warehouse/*\" or \"*\"");
    }
    return new QuietPeriodSpec(
        id, fields.required("name").name(), containers, QuietPeriod.from(fields));
  }

  /** Reads a new one, whose holidays must be known. Its datastores need not exist. */
  public static QuietPeriodSpec read(Fields fields) {
    QuietPeriodSpec spec = from(0, fields);
    fields
        .optional("holidays")
        .ifPresent(
            code -> Holidays.requireKnown(code.path(), requireNonNull(spec.period().holidays())));
    return spec;
  }

  public Map<String, Object> toFields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("name", name);
    fields.put("containers", containers);
    fields.putAll(new TreeMap<>(period.toFields()));
    return fields;
  }

  public boolean covers(ContainerName container) {
    return new ContainerPatterns(containers).covers(container);
  }
}
