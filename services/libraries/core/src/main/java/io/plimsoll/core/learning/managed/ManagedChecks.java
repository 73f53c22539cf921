package io.plimsoll.core.learning.managed;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.anomalies.Anomaly;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.DayValue;
import io.plimsoll.core.history.History;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.rules.FreshnessRule;
import io.plimsoll.core.rules.Rule;
import io.plimsoll.core.rules.RuleComparison;
import io.plimsoll.core.rules.VolumetricRule;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.verdicts.Evaluation;
import io.plimsoll.core.verdicts.Finding;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rules of AI Managed checks, apart from how their limits are learned. */
public final class ManagedChecks {
  private ManagedChecks() {}

  /** A learner's check with the given limits, as a person would have written it. */
  public static Rule rule(ManagedCheckKind learner, Range limits) {
    return ChangeLearner.of(learner)
        .<Rule>map(
            change ->
                new VolumetricRule(
                    RuleComparison.ABSOLUTE_CHANGE, change.period(), limits, DayValue.AVERAGE))
        .orElseGet(
            () ->
                new FreshnessRule(
                    Duration.ofMillis(requireNonNull(limits.max()).longValueExact())));
  }

  /** Whether a check with this rule already covers what the learner would, whatever its limits. */
  public static boolean isCoveredBy(ManagedCheckKind learner, Rule other) {
    Rule own = rule(learner, new Range(null, BigDecimal.ONE));
    return own.type() == other.type() && own.slot().equals(other.slot());
  }

  /**
   * Judges an AI Managed check. While it has an open anomaly the limits stay those that the anomaly
   * opened with, so an outage cannot teach the check to accept it.
   */
  public static Finding judge(
      Check check,
      Measurement measurement,
      History history,
      @Nullable LearnedLimits learned,
      @Nullable Anomaly open) {
    Assertion assertion = check.assertion();
    Optional<Range> limits =
        Optional.ofNullable(open)
            .map(anomaly -> anomaly.latest().finding().limits())
            .or(() -> Optional.ofNullable(learned).flatMap(it -> it.limitsFor(measurement)));
    Optional<MeasuredValue> measured = measurement.reading().valueOf(assertion.series());
    if (limits.isEmpty() && measured.isPresent()) {
      String container = Text.shortened(measurement.scan().container().name());
      return Finding.notAsserted(
          measured.get(),
          null,
          "No limits for " + container + " have been learned from the days before this reading.");
    }
    return Evaluation.judge(
        limits.map(assertion::failingOutside).orElse(assertion), measurement, history);
  }
}
