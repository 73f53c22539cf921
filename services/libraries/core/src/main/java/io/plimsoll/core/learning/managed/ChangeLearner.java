package io.plimsoll.core.learning.managed;

import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.scans.DaySummary;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Learns how far a row count moves in one period: the range of the changes seen, widened by a
 * margin that starts wide and narrows as the check earns trust.
 *
 * @param window how many finished days it learns from
 * @param span how many days history must span before the check appears
 * @param leastChanges how many changes the window must hold for a day to teach anything
 */
record ChangeLearner(int period, int window, int span, int leastChanges) {
  private static final Ratio MARGIN_AT_CREATION = Ratio.of(new BigDecimal("1.5"));
  private static final int UPDATES_UNTIL_NARROWEST = 28;

  /** A day that teaches, and how many standard deviations its margin is. */
  private record Update(LocalDate day, Ratio deviations) {}

  static Optional<ChangeLearner> of(ManagedCheckKind learner) {
    return switch (learner) {
      case DAILY_CHANGE -> Optional.of(new ChangeLearner(1, 28, 7, 6));
      case WEEKLY_CHANGE -> Optional.of(new ChangeLearner(7, 28, 28, 3));
      case FOUR_WEEK_CHANGE -> Optional.of(new ChangeLearner(28, 112, 112, 3));
      case MAXIMUM_AGE -> Optional.empty();
    };
  }

  /** The newest dated limits of the days from one on, given those that came before. */
  List<DatedLimits> learn(
      NavigableMap<LocalDate, DaySummary> days,
      LocalDate widenedFrom,
      List<DatedLimits> before,
      LocalDate from) {
    NavigableMap<LocalDate, Ratio> changes = new TreeMap<>();
    days.forEach(
        (day, summary) -> {
          DaySummary earlier = days.get(day.minusDays(period));
          if (earlier != null) {
            changes.put(day, summary.average().minus(earlier.average()));
          }
        });
    List<Update> updates = updates(days.navigableKeySet(), changes, widenedFrom, before, from);
    return updates.stream()
        .skip(Math.max(0, updates.size() - DatedLimits.MAX_KEPT))
        .map(
            update ->
                new DatedLimits(
                    update.day(),
                    List.of(
                        SampleSpread.of(within(changes, update.day()))
                            .widenedBy(update.deviations()))))
        .toList();
  }

  private List<Update> updates(
      NavigableSet<LocalDate> days,
      NavigableMap<LocalDate, Ratio> changes,
      LocalDate widenedFrom,
      List<DatedLimits> before,
      LocalDate from) {
    NavigableSet<LocalDate> learned = new TreeSet<>();
    before.forEach(datedLimits -> learned.add(datedLimits.through()));
    List<Update> updates = new ArrayList<>();
    for (LocalDate day : days.tailSet(from, true)) {
      if (!day.isBefore(days.first().plusDays(span - 1))
          && within(changes, day).stream().limit(leastChanges).count() == leastChanges) {
        updates.add(
            new Update(
                day, deviations(learned, day.isBefore(widenedFrom) ? LocalDate.MIN : widenedFrom)));
        learned.add(day);
      }
    }
    return updates;
  }

  /** Each update since the check was created, or since its last false alarm, narrows its margin. */
  private static Ratio deviations(NavigableSet<LocalDate> learned, LocalDate since) {
    if (learned.isEmpty()) {
      return MARGIN_AT_CREATION;
    }
    long updates =
        learned.tailSet(since, true).stream()
            .filter(day -> !day.equals(learned.first()))
            .limit(UPDATES_UNTIL_NARROWEST)
            .count();
    return Ratio.of(2).minus(Ratio.of(updates).dividedBy(Ratio.of(UPDATES_UNTIL_NARROWEST)));
  }

  /** The changes of which both days lie in the window that ends on {@code last}. */
  private Collection<Ratio> within(NavigableMap<LocalDate, Ratio> changes, LocalDate last) {
    return changes.subMap(last.minusDays(window - period), false, last, true).values();
  }
}
