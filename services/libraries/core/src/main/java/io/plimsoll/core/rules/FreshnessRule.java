package io.plimsoll.core.rules;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Comparison;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Durations;
import io.plimsoll.core.input.Fields;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Bounds how long ago a container was last modified. An age equal to the limit passes. */
public record FreshnessRule(Duration maximumAge) implements Rule {
  static FreshnessRule from(Fields properties) {
    return new FreshnessRule(Durations.parse(properties.only("value").required("value")));
  }

  @Override
  public RuleType type() {
    return RuleType.FRESHNESS;
  }

  @Override
  public Map<String, Object> properties() {
    return Map.of("value", maximumAge.toMillis());
  }

  @Override
  public Assertion assertion() {
    return new Assertion(
        Series.STALENESS,
        Comparison.VALUE,
        List.of(),
        null,
        new Range(null, BigDecimal.valueOf(maximumAge.toMillis())));
  }

  @Override
  public String suggestedName() {
    return "freshness";
  }
}
