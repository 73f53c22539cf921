package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** What recent faults left missing or in excess, which a later day may put right without alarm. */
record DailyCatchUp(List<Imbalance> open) {
  static final DailyCatchUp NONE = new DailyCatchUp(List.of());

  private static final int MAX_IMBALANCES = 6;

  /** A Friday's fault may be repaired on Monday. */
  private static final int REPAIR_DAYS = 3;

  /** The removal of a duplicate looks like a very small load, so it is awaited for less long. */
  private static final int REMOVAL_DAYS = 2;

  /** Common retention periods, in days: a fault is undone when its day drops out of the table. */
  private static final List<Integer> RETENTIONS = List.of(7, 14, 28, 30, 31, 60, 90, 180, 365);

  /**
   * So many days from {@code first} to {@code last} fell short by {@code size} in all; negative for
   * excess.
   */
  record Imbalance(LocalDate first, LocalDate last, int days, double size) {
    private boolean isRecent(LocalDate day) {
      return Weekdays.daysBetween(last, day) <= (size < 0 ? REMOVAL_DAYS : REPAIR_DAYS);
    }

    private boolean mayDropOut(LocalDate day) {
      long youngest = Weekdays.daysBetween(last, day);
      long oldest = Weekdays.daysBetween(first, day);
      return RETENTIONS.stream().anyMatch(kept -> youngest <= kept + 1 && kept <= oldest);
    }
  }

  /** So many days of an imbalance, put right at once. */
  record Repair(Imbalance of, int days) {
    double size() {
      return of.size() * days / of.days();
    }
  }

  /** A fault is repaired whole. Under retention, its days also drop out one by one. */
  List<Repair> due(LocalDate day, GrowthPattern growthPattern) {
    List<Repair> due = new ArrayList<>();
    for (Imbalance imbalance : open) {
      if (imbalance.isRecent(day)) {
        due.add(new Repair(imbalance, imbalance.days()));
      } else if (growthPattern == GrowthPattern.ROLLS && imbalance.mayDropOut(day)) {
        due.add(new Repair(imbalance, 1));
      }
    }
    return due;
  }

  /** Faults that follow each other add up, and in a growing series they also offset each other. */
  DailyCatchUp plus(LocalDate day, double shortfall, GrowthPattern growthPattern) {
    List<Imbalance> all = new ArrayList<>(open);
    Imbalance imbalance = new Imbalance(day, day, 1, shortfall);
    if (!all.isEmpty()) {
      Imbalance newest = all.get(all.size() - 1);
      if (newest.isRecent(day)
          && (growthPattern == GrowthPattern.GROWS || newest.size() * shortfall > 0)) {
        all.remove(all.size() - 1);
        imbalance =
            new Imbalance(newest.first(), day, newest.days() + 1, newest.size() + shortfall);
      }
    }
    all.add(imbalance);
    int kept = growthPattern == GrowthPattern.ROLLS ? MAX_IMBALANCES : 1;
    return new DailyCatchUp(List.copyOf(all.subList(Math.max(0, all.size() - kept), all.size())));
  }

  DailyCatchUp after(Repair repair) {
    List<Imbalance> left = new ArrayList<>();
    for (Imbalance it : open) {
      if (!it.equals(repair.of())) {
        left.add(it);
      } else if (repair.days() < it.days()) {
        left.add(
            new Imbalance(
                it.first(), it.last(), it.days() - repair.days(), it.size() - repair.size()));
      }
    }
    return new DailyCatchUp(List.copyOf(left));
  }
}
