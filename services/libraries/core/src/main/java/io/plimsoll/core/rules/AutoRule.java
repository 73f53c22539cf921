package io.plimsoll.core.rules;

import io.plimsoll.core.auto.AutoSettings;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.learning.Sensitivity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out what kind of table it has, and judges the rows that came and when they did. */
public record AutoRule(AutoSettings settings, Sensitivity sensitivity) implements Rule {
  static AutoRule from(Fields properties) {
    properties.only(
        Stream.concat(Stream.of("sensitivity"), AutoSettings.PROPERTIES.stream()).toList());
    return new AutoRule(
        AutoSettings.from(properties), DynamicThresholdRule.sensitivityOf(properties));
  }

  @Override
  public RuleType type() {
    return RuleType.AUTO;
  }

  @Override
  public Map<String, Object> properties() {
    Map<String, Object> properties = new LinkedHashMap<>(settings.written());
    properties.put("sensitivity", sensitivity.level());
    return properties;
  }

  @Override
  public Assertion assertion() {
    return Assertion.dynamic(settings.series(), sensitivity);
  }

  @Override
  public Optional<String> slot() {
    return Optional.of("auto");
  }

  @Override
  public String suggestedName() {
    return "auto";
  }
}
