package io.plimsoll.core.auto.guards;

import io.plimsoll.core.auto.rhythm.Rhythm;
import io.plimsoll.core.input.Wording;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The rows of each day, as they were when they were last found in order.
 *
 * @param days through the newest that is complete; one that is absent had no rows
 * @param keptFrom the oldest that the table still holds and that is compared by itself
 * @param older the rows that it holds from before that
 * @param expires whether its oldest rows have been seen to go
 * @param purges whether they have gone many days at once
 */
public record DayCounts(
    NavigableMap<LocalDate, Long> days,
    LocalDate keptFrom,
    long older,
    boolean expires,
    boolean purges) {
  public static final int KEPT_DAYS = 400;

  /** A table that has been late for this many days is no longer loaded. */
  public static final int DORMANT_DAYS = 30;

  public static final DayCounts NONE =
      new DayCounts(new TreeMap<>(), LocalDate.EPOCH, 0, false, false);

  private static final int SAMPLES = 4;

  /** The newest complete day, or the start of 1970. */
  public LocalDate newest() {
    return days.isEmpty() ? LocalDate.EPOCH : days.lastKey();
  }

  public DayCounts plus(Map<LocalDate, Long> more) {
    NavigableMap<LocalDate, Long> all = new TreeMap<>(days);
    all.putAll(more);
    if (!all.isEmpty()) {
      LocalDate horizon = all.lastKey().minusDays(KEPT_DAYS + DORMANT_DAYS);
      all.headMap(horizon).clear();
    }
    return new DayCounts(all, keptFrom, older, expires, purges);
  }

  /**
   * The rows of the last few days like this one: of its weekday, if there are two. Smallest first.
   */
  public List<Long> like(LocalDate day) {
    List<Long> sameWeekday =
        IntStream.rangeClosed(1, SAMPLES)
            .mapToObj(weeks -> days.getOrDefault(day.minusWeeks(weeks), 0L))
            .filter(rows -> rows > 0)
            .sorted()
            .toList();
    return sameWeekday.size() >= 2
        ? sameWeekday
        : days.headMap(day, false).descendingMap().values().stream()
            .filter(rows -> rows > 0)
            .limit(SAMPLES + 1)
            .sorted()
            .toList();
  }

  /** Their median, or 0 if there are none. */
  public long typical(LocalDate day) {
    List<Long> like = like(day);
    return like.isEmpty() ? 0 : (like.get((like.size() - 1) / 2) + like.get(like.size() / 2)) / 2;
  }

  /** A rough test, for when to wait and what counts as a repair. The learner gives the verdict. */
  public boolean isLow(LocalDate day, long rows) {
    long typical = typical(day);
    return rows < 0.75 * typical - Math.sqrt((double) typical);
  }

  /** Says that a day has no rows, and what its like have had. */
  public Deviation missing(LocalDate day, Rhythm rhythm) {
    List<Long> like = like(day);
    String subject =
        rhythm instanceof Rhythm.Weekly ? "a " + Wording.weekday(day.getDayOfWeek()) : "a load";
    String usual =
        like.isEmpty()
            ? ""
            : "; %s brings %s"
                .formatted(subject, Wording.range(like.get(0), like.get(like.size() - 1)));
    return new Deviation(
        Deviation.Type.LATE,
        "got 0 rows for %s%s.".formatted(Wording.day(day), usual),
        0,
        typical(day));
  }

  public boolean hasWeekendRows() {
    return days.entrySet().stream()
        .anyMatch(it -> it.getValue() > 0 && Weekdays.isWeekend(it.getKey()));
  }
}
