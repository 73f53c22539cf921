package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.ValueScale;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** The departures that people have called false alarms, which pass from then on. */
record AcceptedOutliers(List<AcceptedOutlier> granted) {
  static final AcceptedOutliers NONE = new AcceptedOutliers(List.of());

  private static final int KEPT = 6;

  /** Longer than a quarter, so that a quarterly event renews its own pardon. */
  private static final int VALID_DAYS = 100;

  /** The like of a departure may be somewhat larger. */
  private static final double LIKE = 1.25;

  /**
   * A departure, as a multiple of the size expected. That of an empty day holds only for its
   * weekday and its day of the month, or one holiday would excuse every missed load.
   */
  record AcceptedOutlier(LocalDate day, double amount, double departure, boolean empty) {
    /** A loss, such as a purge, does not scale with the day's load. */
    double like(double usual, ValueScale scale) {
      if (!scale.measures(amount)) {
        return empty ? 0 : LIKE * amount;
      }
      double same = usual + departure * scale.sizeAt(usual);
      double like = usual + LIKE * (same - usual);
      return scale.logarithmic() ? Math.max(like, Math.max(same / LIKE, scale.trace())) : like;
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
        new ArrayList<>(granted.subList(granted.size() < KEPT ? 0 : 1, granted.size()));
    newest.add(
        new AcceptedOutlier(
            day, amount, (amount - usual) / scale.sizeAt(usual), scale.isEmpty(amount)));
    return new AcceptedOutliers(List.copyOf(newest));
  }

  NumberInterval widen(NumberInterval interval, LocalDate day, double usual, ValueScale scale) {
    NumberInterval wider = interval;
    for (AcceptedOutlier outlier : granted) {
      if (outlier.covers(day)) {
        wider = wider.including(outlier.like(usual, scale));
      }
    }
    return wider;
  }
}
