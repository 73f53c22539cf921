package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.NumberInterval;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** What recent faults left missing or in excess, which a later day may put right without alarm. */
record DailyCatchUp(List<Imbalance> open) {
  static final DailyCatchUp NONE = new DailyCatchUp(List.of());

  private static final int MAX_IMBALANCES = 6;

  /** A repair of this part of an imbalance settles it. */
  private static final double MIN_REPAIRED_SHARE = 0.75;

  /** An imbalance is an estimate, so its repair may be somewhat larger. */
  static final double TOLERANCE = 1.2;

  /** A Friday's fault may be repaired on Monday. */
  private static final int REPAIR_DAYS = 3;

  /** Room to remove a duplicate hides a missed load, so it is given for less long. */
  private static final int REMOVAL_DAYS = 2;

  /** Common retention periods, in days: a fault is undone when its day drops out of the table. */
  private static final List<Integer> RETENTIONS = List.of(7, 14, 28, 30, 31, 60, 90, 180, 365);

  /**
   * The days from {@code first} to {@code last} fell short by {@code size}; negative for excess.
   */
  record Imbalance(LocalDate first, LocalDate last, double size) {
    boolean isDue(LocalDate day, GrowthPattern growthPattern) {
      long youngest = Weekdays.daysBetween(last, day);
      long oldest = Weekdays.daysBetween(first, day);
      return youngest <= (size < 0 ? REMOVAL_DAYS : REPAIR_DAYS)
          || (growthPattern == GrowthPattern.ROLLS
              && RETENTIONS.stream().anyMatch(days -> youngest <= days + 1 && days <= oldest));
    }
  }

  /** From the excess that may be removed on that day, as a negative, to what may be caught up. */
  NumberInterval due(LocalDate day, GrowthPattern growthPattern) {
    double excess = 0;
    double missing = 0;
    for (Imbalance imbalance : open) {
      if (imbalance.isDue(day, growthPattern)) {
        excess += Math.min(0, imbalance.size());
        missing += Math.max(0, imbalance.size());
      }
    }
    return new NumberInterval(excess, missing);
  }

  DailyCatchUp plus(LocalDate day, double shortfall) {
    List<Imbalance> catchUp = new ArrayList<>(open);
    Imbalance imbalance = new Imbalance(day, day, shortfall);
    if (!catchUp.isEmpty()) {
      Imbalance newest = catchUp.get(catchUp.size() - 1);
      if (newest.size() * shortfall > 0
          && Weekdays.daysBetween(newest.last(), day) <= REPAIR_DAYS) {
        catchUp.remove(catchUp.size() - 1);
        imbalance = new Imbalance(newest.first(), day, newest.size() + shortfall);
      }
    }
    catchUp.add(imbalance);
    return new DailyCatchUp(
        List.copyOf(catchUp.subList(Math.max(0, catchUp.size() - MAX_IMBALANCES), catchUp.size())));
  }

  /** A repair that has begun may go on for some more days. */
  DailyCatchUp afterRepair(LocalDate day, double repair, GrowthPattern growthPattern) {
    List<Imbalance> catchUp = new ArrayList<>();
    double left = repair;
    for (Imbalance imbalance : open) {
      if (imbalance.size() * left <= 0 || !imbalance.isDue(day, growthPattern)) {
        catchUp.add(imbalance);
      } else if (Math.abs(left) < MIN_REPAIRED_SHARE * Math.abs(imbalance.size())) {
        catchUp.add(new Imbalance(imbalance.first(), day, imbalance.size() - left));
        left = 0;
      } else {
        left = Math.abs(left) > Math.abs(imbalance.size()) ? left - imbalance.size() : 0;
      }
    }
    return new DailyCatchUp(List.copyOf(catchUp));
  }
}
