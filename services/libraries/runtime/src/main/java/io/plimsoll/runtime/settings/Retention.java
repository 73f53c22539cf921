package io.plimsoll.runtime.settings;

import java.time.Duration;

/**
 * How long things are kept.
 *
 * @param historyDays how many days that hold data each series keeps, whatever the wall clock says
 * @param verdicts how long a load is remembered, so that sending it again changes nothing
 * @param anomalies how long an archived anomaly is kept
 */
public record Retention(int historyDays, Duration verdicts, Duration anomalies) {
  static final int DEFAULT_HISTORY_DAYS = 400;
  static final int DEFAULT_VERDICT_DAYS = 90;
  static final int DEFAULT_ANOMALY_DAYS = 400;

  public static final Retention DEFAULT =
      ofDays(DEFAULT_HISTORY_DAYS, DEFAULT_VERDICT_DAYS, DEFAULT_ANOMALY_DAYS);

  /**
   * A load must be remembered for longer than any topic can deliver it, or its measurement, again.
   */
  public static final int LEAST_VERDICT_DAYS = 35;

  static Retention ofDays(int history, int verdicts, int anomalies) {
    return new Retention(history, Duration.ofDays(verdicts), Duration.ofDays(anomalies));
  }
}
