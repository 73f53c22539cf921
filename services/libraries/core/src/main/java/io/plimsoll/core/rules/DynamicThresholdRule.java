package io.plimsoll.core.rules;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.learning.Sensitivity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Any metric, against the limits that the adaptive learner finds in its history. */
public record DynamicThresholdRule(
    Assertion assertion, List<String> fields, Map<String, Object> properties) implements Rule {
  private static final List<String> PROPERTIES =
      Stream.concat(CompareMetric.PROPERTIES.stream(), Stream.of("sensitivity")).toList();

  static DynamicThresholdRule from(CheckScope scope, Fields properties) {
    properties.only(PROPERTIES);
    CompareMetric measure =
        CompareMetric.from(
            scope,
            properties.hasAny("metric")
                ? properties
                : properties.with("metric", Metric.ROW_COUNT.label()));
    Sensitivity sensitivity = sensitivityOf(properties);
    Map<String, Object> written = new LinkedHashMap<>(measure.written());
    written.put("sensitivity", sensitivity.level());
    return new DynamicThresholdRule(
        Assertion.dynamic(measure.series(), sensitivity), measure.fields(), written);
  }

  static Sensitivity sensitivityOf(Fields properties) {
    return properties
        .optional("sensitivity")
        .map(it -> new Sensitivity(it.whole(Sensitivity.LEAST, Sensitivity.MOST)))
        .orElse(Sensitivity.DEFAULT);
  }

  @Override
  public RuleType type() {
    return RuleType.DYNAMIC_THRESHOLD;
  }

  @Override
  public String suggestedName() {
    return Text.shortened(
        Stream.concat(fields.stream(), Stream.of(assertion.series().metric().label(), "dynamic"))
            .collect(joining("-")));
  }
}
