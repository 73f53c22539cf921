package io.plimsoll.runtime.settings;

import io.plimsoll.core.checks.Baseline;
import io.plimsoll.wire.topics.Topics;
import java.time.Duration;

/**
 * How long things are kept.
 *
 * @param historyDays how many days that hold data each series keeps, whatever the wall clock says
 * @param verdicts how long a load is remembered, so that sending it again changes nothing
 * @param anomalies how long an archived anomaly is kept
 */
public record Retention(int historyDays, Duration verdicts, Duration anomalies) {
  public static final Retention DEFAULT =
      new Retention(400, Duration.ofDays(90), Duration.ofDays(400));

  static Retention read(Section plimsoll) {
    // A load must be remembered for longer than its topic can deliver it again.
    int leastVerdictDays = (int) Topics.INPUT_RETENTION.multipliedBy(2).toDays();
    int most = Baseline.MAX_DAYS;
    return new Retention(
        plimsoll.number("history-days", 2, most, DEFAULT.historyDays),
        Duration.ofDays(
            plimsoll.number(
                "verdict-days", leastVerdictDays, most, (int) DEFAULT.verdicts.toDays())),
        Duration.ofDays(
            plimsoll.number("anomaly-days", 1, most, (int) DEFAULT.anomalies.toDays())));
  }
}
