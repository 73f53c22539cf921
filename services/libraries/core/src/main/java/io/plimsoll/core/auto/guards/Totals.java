package io.plimsoll.core.auto.guards;

import io.plimsoll.core.input.Wording;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A table's recent totals, which guard it where its days cannot be compared.
 *
 * @param accepted each day's last that was in order
 * @param rejected each day's last, where that was not
 */
public record Totals(
    NavigableMap<LocalDate, Long> accepted, NavigableMap<LocalDate, Long> rejected) {
  public static final Totals NONE = new Totals(new TreeMap<>(), new TreeMap<>());

  private static final int KEPT_DAYS = 28;

  /** Nearly halved and nearly doubled: the limits of a table with no history. */
  private static final double HALVED = 0.45;

  private static final double DOUBLED = 0.8;

  /**
   * With a week of history, the limits are some times its largest step, and no closer than this.
   */
  private static final double CLOSEST = 0.1;

  private static final double STEPS = 3;
  private static final int FEW_ROWS = 5;

  /** A table that only grows rises this many times for each fall. */
  private static final int RISES_PER_FALL = 8;

  public OptionalLong latest() {
    return accepted.isEmpty()
        ? OptionalLong.empty()
        : OptionalLong.of(accepted.lastEntry().getValue());
  }

  public Totals plus(LocalDate day, long total, boolean inOrder) {
    Totals next = new Totals(new TreeMap<>(accepted), new TreeMap<>(rejected));
    next.rejected.remove(day);
    (inOrder ? next.accepted : next.rejected).put(day, total);
    next.rejected.headMap(day.minusDays(KEPT_DAYS)).clear();
    while (next.accepted.size() > KEPT_DAYS) {
      next.accepted.pollFirstEntry();
    }
    return next;
  }

  /** The same, with nothing to remember of the level from before a change that was accepted. */
  public Totals startingAt(LocalDate day, long total) {
    return new Totals(new TreeMap<>(Map.of(day, total)), rejected);
  }

  public boolean onlyGrows() {
    List<Double> steps = steps();
    return steps.stream().filter(step -> step < 0).count() * RISES_PER_FALL
        <= steps.stream().filter(step -> step > 0).count();
  }

  /** A table that is a queue, and has been emptied on several days, may be so again. */
  public Optional<Deviation> emptied(LocalDate today, long total) {
    long emptiedBefore =
        rejected.headMap(today).entrySet().stream()
            .filter(it -> it.getValue() == 0 && !rejected.containsKey(it.getKey().minusDays(1)))
            .count();
    return total == 0 && latest().orElse(0) > 0 && emptiedBefore < 3
        ? Optional.of(
            new Deviation(
                Deviation.Type.EMPTIED,
                "is empty; it had %s.".formatted(Wording.rows(latest().orElse(0))),
                0,
                latest().orElse(0)))
        : Optional.empty();
  }

  /** Holds a total against those of earlier days, or on the first day against the last reading. */
  public Optional<Deviation> deviation(LocalDate today, long total) {
    NavigableMap<LocalDate, Long> earlier =
        accepted.lowerKey(today) == null ? accepted : accepted.headMap(today, false);
    if (earlier.isEmpty() || total == 0 || earlier.lastEntry().getValue() == 0) {
      return Optional.empty();
    }
    long last = earlier.lastEntry().getValue();
    boolean grows = onlyGrows();
    double step = steps().stream().mapToDouble(Math::abs).max().orElse(0);
    double margin = earlier.size() < Weekdays.DAYS ? DOUBLED : Math.max(CLOSEST, STEPS * step);
    double min =
        (grows ? last : Collections.min(earlier.values())) * (1 - Math.min(HALVED, margin));
    double max =
        (grows ? latest().orElse(last) : Collections.max(earlier.values()))
            * (1 + (grows ? DOUBLED : Math.min(DOUBLED, margin)));
    boolean few = Math.abs(total - last) < FEW_ROWS && (total != 2 * last || last < 3);
    // What came last weekend too is how its weekends are.
    long weekAgo = rejected.getOrDefault(today.minusWeeks(1), 0L);
    boolean weekly = Weekdays.isWeekend(today) && Math.abs(total - weekAgo) <= 0.3 * weekAgo;
    return (total > min && total < max) || few || weekly
        ? Optional.empty()
        : Optional.of(
            new Deviation(
                Deviation.Type.TOTAL,
                "has %s; it had %s on %s."
                    .formatted(
                        Wording.rows(total), Wording.number(last), Wording.day(earlier.lastKey())),
                total,
                last));
  }

  /** Each day's change, as a share of the day before. */
  private List<Double> steps() {
    List<Long> totals = List.copyOf(accepted.values());
    return IntStream.range(1, totals.size())
        .mapToObj(
            at -> (totals.get(at) - totals.get(at - 1)) / (double) Math.max(1, totals.get(at - 1)))
        .toList();
  }
}
