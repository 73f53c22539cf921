package io.plimsoll.catalog.containers;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerPatterns;
import io.plimsoll.core.containers.QuietPeriod;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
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
