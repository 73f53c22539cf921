package io.plimsoll.evaluator;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.history.History;
import io.plimsoll.core.learning.training.SeriesForecast;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.verdicts.Evaluation;
import io.plimsoll.core.verdicts.Finding;
import java.util.Map;

/**
 * The learned limits that are ready for one measurement.
 *
 * @param complete whether each of its learned checks that has a value has them
 */
record ReadyForecasts(Map<Assertion, SeriesForecast> ready, boolean complete) {
  Finding judge(Assertion assertion, Measurement measurement, History history) {
    return Evaluation.judge(
        assertion, measurement, history, assertion.isDynamic() ? ready.get(assertion) : null);
  }
}
