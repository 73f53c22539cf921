package io.plimsoll.core.rules;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Baseline;
import io.plimsoll.core.checks.Comparison;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DayValue;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Bounds a container's row count, or how far it has moved in one Measurement Period.
 *
 * @param windowSize the Measurement Period, in UTC days
 */
public record VolumetricRule(
    RuleComparison comparison, int windowSize, Range limits, DayValue dayValue) implements Rule {

  static VolumetricRule from(Fields properties) {
    properties.only("comparison", "window_size", "min", "max", "day_value");
    return new VolumetricRule(
        properties.required("comparison").choice(RuleComparison.class),
        properties.optional("window_size").map(it -> it.whole(1, Baseline.MAX_DAYS)).orElse(1),
        Range.from(properties),
        properties
            .optional("day_value")
            .map(it -> it.choice(DayValue.class))
            .orElse(DayValue.AVERAGE));
  }

  @Override
  public RuleType type() {
    return RuleType.VOLUMETRIC;
  }

  @Override
  public Map<String, Object> properties() {
    Map<String, Object> properties = new LinkedHashMap<>();
    properties.put("comparison", comparison.label());
    properties.put("window_size", windowSize);
    properties.putAll(CompareLimits.written(limits, "min", "max"));
    properties.put("day_value", dayValue.label());
    return properties;
  }

  @Override
  public Assertion assertion() {
    return switch (comparison) {
      case ABSOLUTE_VALUE ->
          windowSize == 1
              ? new Assertion(Series.ROW_COUNT, Comparison.VALUE, List.of(), null, limits)
              : against(Comparison.TRAILING_MEAN, Baseline.Kind.MEAN_OF_DAYS, windowSize - 1);
      case ABSOLUTE_CHANGE ->
          against(Comparison.DIFFERENCE, Baseline.Kind.UNBROKEN_DAYS_AGO, windowSize);
      case PERCENTAGE_CHANGE ->
          against(Comparison.PERCENTAGE, Baseline.Kind.UNBROKEN_DAYS_AGO, windowSize);
    };
  }

  private Assertion against(Comparison general, Baseline.Kind kind, int days) {
    Baseline baseline = new Baseline(kind, days, Calendar.UTC_DAY, dayValue);
    return new Assertion(Series.ROW_COUNT, general, List.of(baseline), null, limits);
  }

  @Override
  public Optional<String> lockedComparison() {
    return Optional.of(comparison.label());
  }

  @Override
  public Optional<String> slot() {
    return Optional.of("volumetric %s, %d-day period".formatted(comparison.label(), windowSize));
  }

  @Override
  public String suggestedName() {
    return "%s-%dd"
        .formatted(comparison.label().toLowerCase(Locale.ROOT).replace(' ', '-'), windowSize);
  }
}
