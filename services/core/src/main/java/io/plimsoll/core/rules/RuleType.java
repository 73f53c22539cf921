package io.plimsoll.core.rules;

import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Value;

/** The rules, by their names in the API. */
public enum RuleType implements Labelled {
  VOLUMETRIC("volumetric"),
  FRESHNESS("freshness"),
  METRIC("metric"),
  TIME_DISTRIBUTION_SIZE("timeDistributionSize"),
  COMPARE("compare");

  private final String label;

  RuleType(String label) {
    this.label = label;
  }

  /**
   * Reads a check's {@code rule}, with the {@code properties}, {@code fields}, {@code filter} and
   * {@code coverage} that it takes.
   */
  public static Rule parse(Fields check) {
    RuleType type = of(check.required("rule"));
    Scope scope = Scope.of(check);
    Fields properties = check.required("properties").fields();
    return switch (type) {
      case VOLUMETRIC -> {
        scope.requireWholeContainer();
        yield VolumetricRule.from(properties);
      }
      case FRESHNESS -> {
        scope.requireWholeContainer();
        yield FreshnessRule.from(properties);
      }
      case METRIC -> MetricRule.from(scope, properties);
      case TIME_DISTRIBUTION_SIZE -> TimeDistributionRule.from(scope, properties);
      case COMPARE -> CompareRule.from(scope, properties);
    };
  }

  private static RuleType of(Value rule) {
    if (rule.text().strip().equalsIgnoreCase("dynamicThreshold")) {
      throw rule.invalid(
          "is dynamicThreshold, whose learner this release does not have: use compare with baselines,"
              + " or turn on ai_volumetric_checks");
    }
    return rule.choice(RuleType.class);
  }

  @Override
  public String label() {
    return label;
  }
}
