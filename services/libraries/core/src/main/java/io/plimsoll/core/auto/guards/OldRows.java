package io.plimsoll.core.auto.guards;

import io.plimsoll.core.input.Wording;
import io.plimsoll.core.timeline.Timeline;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Compares the days that a table held at its last reading with what it holds of them now. */
public final class OldRows {
  /** One day has changed grossly beyond these factors, and all of them together beyond the next. */
  private static final double DAY_LOST = 0.6;

  private static final double DAY_ADDED = 1.7;
  private static final double ALL_LOST = 0.1;
  private static final double ALL_ADDED = 0.25;

  /** Fewer rows than this may be corrected at any time. */
  private static final int FEW_ROWS = 5;

  /** A purge, once it is known to be one, may take this share of the rows. */
  private static final double PURGE = 0.3;

  /** Rows that leave this many days at once have a time that moves. */
  private static final int SPREAD_DAYS = 5;

  private record Change(LocalDate day, long before, long now) {}

  private final DayCounts before;
  private final NavigableMap<LocalDate, Long> now;
  private final LocalDate from;
  private final long olderNow;
  private final List<Change> changes = new ArrayList<>();
  private final List<Change> oldest = new ArrayList<>();
  private final long held;
  private final boolean expired;

  /**
   * Works out the changes.
   *
   * @param latest the newest complete day, whose size the learner judges unless it has gone
   *     altogether
   * @param elapsedDays since the last reading
   * @param firstDay the oldest that the timeline can tell apart
   */
  public OldRows(
      DayCounts before, Timeline timeline, LocalDate latest, long elapsedDays, LocalDate firstDay) {
    this.before = before;
    LocalDate horizon =
        timeline.days().isEmpty()
            ? LocalDate.EPOCH
            : timeline.days().lastKey().minusDays(DayCounts.KEPT_DAYS - 1);
    from = Collections.max(List.of(horizon, firstDay, before.keptFrom()));
    now = new TreeMap<>(timeline.days().tailMap(from, true));
    olderNow = timeline.older() + sum(timeline.days().headMap(from));
    long olderBefore = before.older() + sum(before.days().subMap(before.keptFrom(), from));
    NavigableMap<LocalDate, Long> known = before.days().tailMap(from, true);
    held = olderBefore + sum(known);
    if (olderBefore > 0) {
      (olderNow < olderBefore ? oldest : changes)
          .add(new Change(from.minusDays(1), olderBefore, olderNow));
    }
    // Retention takes whole days from the old end, and a part of the next.
    LocalDate oldestNow = olderNow > 0 || now.isEmpty() ? LocalDate.EPOCH : now.firstKey();
    known.forEach(
        (day, rows) -> {
          Change change = new Change(day, rows, now.getOrDefault(day, 0L));
          if (change.now < rows && !day.isAfter(oldestNow) && !day.equals(latest)) {
            oldest.add(change);
          } else if (change.now != rows
              && (day.isBefore(latest) || change.now == 0)
              && !isRepair(change)) {
            changes.add(change);
          }
        });
    long gone = -sum(oldest, it -> it.now - it.before);
    long busiest = known.values().stream().mapToLong(Long::longValue).max().orElse(0);
    expired =
        (oldest.size() <= elapsedDays + 2 && gone <= (elapsedDays + 2) * busiest)
            || (before.purges() && gone <= PURGE * held);
    if (!expired) {
      changes.addAll(0, oldest);
    }
  }

  /** Whether rows have left many old days for new ones, as they do when a time is updated. */
  public boolean haveMoved(long growthOfTotal) {
    List<Change> losses = changes.stream().filter(it -> it.now < it.before).toList();
    return losses.size() >= SPREAD_DAYS
        && growthOfTotal >= 0
        && sum(losses, it -> it.before - it.now) >= growthOfTotal
        && losses.stream().filter(it -> it.now > 0).count() * 2 >= losses.size();
  }

  public Optional<Deviation> deviation() {
    return notable(it -> it.now < it.before, it -> it.now <= DAY_LOST * it.before, ALL_LOST)
        .or(
            () ->
                notable(it -> it.now > it.before, it -> it.now >= DAY_ADDED * it.before, ALL_ADDED))
        .map(this::deviationOf);
  }

  /** The counts to compare with next time, if these are in order or are to be accepted. */
  public DayCounts accepted() {
    LocalDate keptFrom = olderNow == 0 && !now.isEmpty() ? now.firstKey() : from;
    NavigableMap<LocalDate, Long> days = new TreeMap<>(before.days());
    LocalDate newest = before.newest();
    days.tailMap(keptFrom, true).replaceAll((day, rows) -> 0L);
    days.putAll(now.headMap(newest, true));
    days.entrySet().removeIf(it -> it.getValue() == 0 && !it.getKey().equals(newest));
    if (keptFrom.isAfter(from) && !expired) {
      days.headMap(keptFrom.isAfter(newest) ? newest : keptFrom).clear();
    }
    return new DayCounts(
        days,
        keptFrom,
        olderNow,
        before.expires() || !oldest.isEmpty(),
        before.purges() || !expired);
  }

  /** A day that was short and is made up, or was doubled and is cleaned. */
  private boolean isRepair(Change change) {
    long typical = before.typical(change.day);
    boolean wasOff =
        change.now > change.before
            ? change.before == 0 || before.isLow(change.day, change.before)
            : typical > 0 && change.before >= 1.4 * typical;
    return wasOff
        && !before.isLow(change.day, change.now)
        && (change.before == 0 || change.now < DAY_ADDED * typical);
  }

  private Optional<List<Change>> notable(
      Predicate<Change> direction, Predicate<Change> isGross, double shareOfAll) {
    List<Change> all = changes.stream().filter(direction).toList();
    List<Change> gross = all.stream().filter(isGross).toList();
    ToLongFunction<Change> size = it -> Math.abs(it.now - it.before);
    if (sum(all, size) >= Math.max(FEW_ROWS, shareOfAll * held)) {
      return Optional.of(all);
    }
    double least = Math.max(FEW_ROWS, 0.1 * before.typical(before.newest()));
    return sum(gross, size) >= least ? Optional.of(gross) : Optional.empty();
  }

  private Deviation deviationOf(List<Change> notable) {
    long had = sum(notable, Change::before);
    long has = sum(notable, Change::now);
    LocalDate first = notable.get(0).day;
    LocalDate last = notable.get(notable.size() - 1).day;
    String days =
        first.isBefore(from)
            ? "the days up to " + last
            : first.equals(last) ? Wording.day(first) : first + " to " + last;
    return new Deviation(
        Deviation.Type.OLD_ROWS,
        has < had
            ? "has lost %s of the %s that it had for %s."
                .formatted(Wording.number(had - has), Wording.rows(had), days)
            : "now has %s for %s, where it had %s; they may have been loaded again."
                .formatted(Wording.rows(has), days, Wording.number(had)),
        has,
        had);
  }

  private static long sum(Map<LocalDate, Long> days) {
    return days.values().stream().mapToLong(Long::longValue).sum();
  }

  private static long sum(List<Change> changes, ToLongFunction<Change> rows) {
    return changes.stream().mapToLong(rows).sum();
  }
}
