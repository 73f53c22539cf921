package io.plimsoll.checkfile;

import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.checkfile.definitions.Template;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.core.input.Durations;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.rules.FreshnessRule;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes checks as briefly as a person would: without what their template or a default supplies.
 */
public final class CompactCheckWriter {
  private final TemplateLibrary templates;
  private final Map<CheckSpec, Map<String, @Nullable Object>> known = new HashMap<>();

  public CompactCheckWriter(TemplateLibrary templates) {
    this.templates = templates;
  }

  /** With its template's name, for people. */
  public Map<String, @Nullable Object> withTemplateName(CheckSpec spec) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("name", spec.name());
    templateOf(spec).ifPresent(template -> fields.put("template", template.name()));
    fields.putAll(withTemplateId(spec));
    fields.remove("template_id");
    return fields;
  }

  /** With its template's id, which a renaming does not change. */
  public Map<String, @Nullable Object> withTemplateId(CheckSpec spec) {
    return known.computeIfAbsent(spec, this::shortened);
  }

  /**
   * Drops each field without which the check still reads the same, so the parser alone knows the
   * defaults.
   */
  private Map<String, @Nullable Object> shortened(CheckSpec spec) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>(spec.toFields());
    Map<String, @Nullable Object> properties = new LinkedHashMap<>(spec.rule().properties());
    if (spec.rule() instanceof FreshnessRule freshness) {
      properties.put("value", Durations.exactly(freshness.maximumAge()));
    }
    Map<String, Object> inherited = templateOf(spec).map(Template::check).orElse(Map.of());
    unset(inherited, fields);
    if (inherited.get("properties") instanceof Map<?, ?> inheritedProperties) {
      unset(inheritedProperties, properties);
    }
    fields.put("properties", properties);
    BooleanSupplier same = () -> readsAs(fields, spec);
    drop(properties, same);
    drop(fields, () -> fields.containsKey("name") && same.getAsBoolean());
    return fields;
  }

  /** A null keeps out what the template sets and the check lacks. */
  private static void unset(Map<?, ?> template, Map<String, @Nullable Object> fields) {
    template.keySet().forEach(key -> fields.putIfAbsent(String.valueOf(key), null));
  }

  private static void drop(Map<String, @Nullable Object> fields, BooleanSupplier harmless) {
    for (String key : List.copyOf(fields.keySet())) {
      Map<String, @Nullable Object> before = new LinkedHashMap<>(fields);
      fields.remove(key);
      if (!harmless.getAsBoolean()) {
        fields.clear();
        fields.putAll(before);
      }
    }
  }

  private boolean readsAs(Map<String, @Nullable Object> fields, CheckSpec spec) {
    try {
      return templates.read(Fields.of(fields)).equals(spec);
    } catch (InvalidInputException e) {
      return false;
    }
  }

  private Optional<Template> templateOf(CheckSpec spec) {
    return Optional.ofNullable(spec.templateId()).flatMap(templates::find);
  }
}
