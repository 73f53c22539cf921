package io.plimsoll.checkfile;

import io.plimsoll.checkfile.definitions.Template;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.UnquotedScalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a template from YAML. */
public final class TemplateReader {
  /**
   * A template holds its values unread, and is kept as JSON, so YAML's plain scalars need their
   * types.
   */
  private static final Set<String> NUMBERS =
      Set.of(
          "min",
          "max",
          "value",
          "window_size",
          "min_size",
          "max_size",
          "orange",
          "red",
          "sensitivity");

  private static final Set<String> FLAGS =
      Set.of(
          "locked",
          "blocking",
          "earlier_only",
          "include_group_count",
          "report_missing",
          "skip_open");

  private TemplateReader() {}

  public static Template read(long id, Fields fields) {
    Template.from(id, fields.only(Template.FIELDS));
    return Template.from(id, Fields.of(typed(fields)));
  }

  private static Map<String, Object> typed(Fields fields) {
    Map<String, Object> typed = new LinkedHashMap<>();
    fields
        .names()
        .forEach(key -> fields.optional(key).ifPresent(value -> typed.put(key, typed(key, value))));
    return typed;
  }

  private static Object typed(String key, DocumentValue value) {
    if (value.raw() instanceof Map<?, ?>) {
      return typed(value.fields());
    }
    if (value.raw() instanceof List<?>) {
      return value.list().stream().map(item -> typed(key, item)).toList();
    }
    if (FLAGS.contains(key)) {
      return value.flag();
    }
    // A freshness check's value may be a duration.
    boolean isNumber =
        NUMBERS.contains(key)
            && value.raw() instanceof UnquotedScalar
            && value.text().matches("[-+]?[\\d.]+([eE][-+]?\\d+)?");
    return isNumber ? value.decimal() : value.text();
  }
}
