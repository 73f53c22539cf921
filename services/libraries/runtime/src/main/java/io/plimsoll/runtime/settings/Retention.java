package io.plimsoll.runtime.settings;

import io.plimsoll.core.checks.Baseline;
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

  /**
   * A load must be remembered for longer than any topic can deliver it, or its measurement, again.
   */
  public static final int LEAST_VERDICT_DAYS = 35;

  static Retention read(SettingsSection plimsoll) {

    int most = Baseline.MAX_DAYS;
    return new Retention(
        plimsoll.number("history-days", 2, most, DEFAULT.historyDays),
        Duration.ofDays(
            plimsoll.number(
                "verdict-days", LEAST_VERDICT_DAYS, most, (int) DEFAULT.verdicts.toDays())),
        Duration.ofDays(
            plimsoll.number("anomaly-days", 1, most, (int) DEFAULT.anomalies.toDays())));
  }
}
