package io.plimsoll.core.rules;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Baseline;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DayValue;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Bounds one field of one row, or how far it has moved since the previous scan. */
public record MetricRule(Series series, RuleComparison comparison, Range limits) implements Rule {

  static MetricRule from(CheckScope scope, Fields properties) {
    properties.only("comparison", "min", "max");
    return new MetricRule(
        scope.seriesOf(Metric.ROW_VALUE),
        properties.required("comparison").choice(RuleComparison.class),
        Range.from(properties));
  }

  @Override
  public RuleType type() {
    return RuleType.METRIC;
  }

  @Override
  public Map<String, Object> properties() {
    Map<String, Object> properties = new LinkedHashMap<>(Map.of("comparison", comparison.label()));
    properties.putAll(CompareLimits.written(limits, "min", "max"));
    return properties;
  }

  @Override
  public Assertion assertion() {
    List<Baseline> baselines =
        comparison == RuleComparison.ABSOLUTE_VALUE
            ? List.of()
            : List.of(
                new Baseline(Baseline.Kind.PREVIOUS_SCAN, 1, Calendar.UTC_DAY, DayValue.LAST));
    return new Assertion(series, comparison.general(), baselines, null, limits);
  }

  @Override
  public String suggestedName() {
    return Text.shortened(series.fields().get(0)) + "-value";
  }
}
