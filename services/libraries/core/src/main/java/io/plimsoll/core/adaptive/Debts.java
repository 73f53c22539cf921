package io.plimsoll.core.adaptive;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** What recent faults left missing or in excess, which a later day may put right without alarm. */
record Debts(List<Debt> open) {
  static final Debts NONE = new Debts(List.of());

  private static final int KEPT = 6;

  /** A repair of this part of a debt settles it. */
  private static final double SETTLED = 0.75;

  /** A debt is an estimate, so its repair may be somewhat larger. */
  static final double ROOM = 1.2;

  /** A Friday's fault may be repaired on Monday. */
  private static final int REPAIR_DAYS = 3;

  /** Room to remove a duplicate hides a missed load, so it is given for less long. */
  private static final int REMOVAL_DAYS = 2;

  /** Common retention periods, in days: a fault is undone when its day drops out of the table. */
  private static final List<Integer> RETENTIONS = List.of(7, 14, 28, 30, 31, 60, 90, 180, 365);

  /**
   * The days from {@code first} to {@code last} fell short by {@code size}; negative for excess.
   */
  record Debt(LocalDate first, LocalDate last, double size) {
    boolean isDue(LocalDate day, Behaviour behaviour) {
      long youngest = Week.daysBetween(last, day);
      long oldest = Week.daysBetween(first, day);
      return youngest <= (size < 0 ? REMOVAL_DAYS : REPAIR_DAYS)
          || (behaviour == Behaviour.ROLLS
              && RETENTIONS.stream().anyMatch(days -> youngest <= days + 1 && days <= oldest));
    }
  }

  /** From the excess that may be removed on that day, as a negative, to what may be caught up. */
  Span due(LocalDate day, Behaviour behaviour) {
    double excess = 0;
    double missing = 0;
    for (Debt debt : open) {
      if (debt.isDue(day, behaviour)) {
        excess += Math.min(0, debt.size());
        missing += Math.max(0, debt.size());
      }
    }
    return new Span(excess, missing);
  }

  Debts plus(LocalDate day, double shortfall) {
    List<Debt> debts = new ArrayList<>(open);
    Debt debt = new Debt(day, day, shortfall);
    if (!debts.isEmpty()) {
      Debt newest = debts.get(debts.size() - 1);
      if (newest.size() * shortfall > 0 && Week.daysBetween(newest.last(), day) <= REPAIR_DAYS) {
        debts.remove(debts.size() - 1);
        debt = new Debt(newest.first(), day, newest.size() + shortfall);
      }
    }
    debts.add(debt);
    return new Debts(List.copyOf(debts.subList(Math.max(0, debts.size() - KEPT), debts.size())));
  }

  /** A repair that has begun may go on for some more days. */
  Debts repaid(LocalDate day, double repair, Behaviour behaviour) {
    List<Debt> debts = new ArrayList<>();
    double left = repair;
    for (Debt debt : open) {
      if (debt.size() * left <= 0 || !debt.isDue(day, behaviour)) {
        debts.add(debt);
      } else if (Math.abs(left) < SETTLED * Math.abs(debt.size())) {
        debts.add(new Debt(debt.first(), day, debt.size() - left));
        left = 0;
      } else {
        left = Math.abs(left) > Math.abs(debt.size()) ? left - debt.size() : 0;
      }
    }
    return new Debts(List.copyOf(debts));
  }
}
