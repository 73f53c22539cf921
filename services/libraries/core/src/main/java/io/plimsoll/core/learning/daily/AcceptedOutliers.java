package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.ValueScale;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** The deviations that people have called false alarms, which pass from then on. */
record AcceptedOutliers(List<AcceptedOutlier> outliers) {
  static final AcceptedOutliers NONE = new AcceptedOutliers(List.of());

  private static final int MAX_OUTLIERS = 6;

  /** Longer than a quarter, so that a quarterly event is accepted again in time. */
  private static final int VALID_DAYS = 100;

  /** A later deviation passes if it is at most this many times as large. */
  private static final double TOLERANCE = 1.25;

  /**
   * A deviation, as a multiple of the size expected. That of an empty day holds only for its
   * weekday and its day of the month, or one holiday would excuse every missed load.
   */
  record AcceptedOutlier(LocalDate day, double amount, double deviation, boolean empty) {
    /** A loss, such as a purge, does not scale with the day's load. */
    double limit(double usual, ValueScale scale) {
      if (!scale.isLoad(amount)) {
        return empty ? 0 : TOLERANCE * amount;
      }
      double same = usual + deviation * scale.sizeAt(usual);
      double limit = usual + TOLERANCE * (same - usual);
      return scale.logarithmic()
          ? Math.max(limit, Math.max(same / TOLERANCE, scale.epsilon()))
          : limit;
    }

    boolean covers(LocalDate other) {
      return Weekdays.daysBetween(day, other) <= VALID_DAYS
          && (!empty
              || day.getDayOfWeek() == other.getDayOfWeek()
              || day.getDayOfMonth() == other.getDayOfMonth());
    }
  }

  AcceptedOutliers plus(LocalDate day, double amount, double usual, ValueScale scale) {
    List<AcceptedOutlier> newest =
        new ArrayList<>(outliers.subList(outliers.size() < MAX_OUTLIERS ? 0 : 1, outliers.size()));
    newest.add(
        new AcceptedOutlier(
            day, amount, (amount - usual) / scale.sizeAt(usual), scale.isEmpty(amount)));
    return new AcceptedOutliers(List.copyOf(newest));
  }

  NumberInterval widen(NumberInterval interval, LocalDate day, double usual, ValueScale scale) {
    NumberInterval wider = interval;
    for (AcceptedOutlier outlier : outliers) {
      if (outlier.covers(day)) {
        wider = wider.including(outlier.limit(usual, scale));
      }
    }
    return wider;
  }
}
