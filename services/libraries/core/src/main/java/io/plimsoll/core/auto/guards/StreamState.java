package io.plimsoll.core.auto.guards;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What has been seen of a table whose days fill up bit by bit.
 *
 * @param unfinishedDays the recent days that were seen before they were complete
 * @param newest the time of the newest row at the last reading
 * @param spanFrom where the hours began that were judged last
 * @param silentHours how far behind the table was at the last reading
 * @param delays by day, the furthest behind that it was before more rows came
 */
public record StreamState(
    NavigableSet<LocalDate> unfinishedDays,
    @Nullable LocalDateTime newest,
    @Nullable LocalDateTime spanFrom,
    int silentHours,
    NavigableMap<LocalDate, Long> delays) {
  public static final StreamState NONE =
      new StreamState(new TreeSet<>(), null, null, 0, new TreeMap<>());

  private static final int KEPT_DAYS = 7;
  private static final int LEAST_SILENT_HOURS = 2;

  /** Until rows have been seen to come, they may come once a day. */
  public static final int HOURS_IF_UNKNOWN = 30;

  /** A table that is up to date at first sight may just have had one of four loads a day. */
  private static final long PRESUMED_DELAY = 5;

  /** Among the delays, the key of one that has not been seen. */
  private static final LocalDate PRESUMED = LocalDate.EPOCH;

  public StreamState unfinished(LocalDate... days) {
    NavigableSet<LocalDate> all = new TreeSet<>(unfinishedDays);
    all.addAll(List.of(days));
    while (all.size() > KEPT_DAYS) {
      all.pollFirst();
    }
    return new StreamState(all, newest, spanFrom, silentHours, delays);
  }

  /**
   * One day that grew may have been a load that was run again, so it takes two of the last three.
   */
  public boolean isStream(NavigableSet<LocalDate> daysWithRows) {
    LocalDate from =
        daysWithRows.descendingSet().stream().skip(2).findFirst().orElse(LocalDate.EPOCH);
    return unfinishedDays.tailSet(from).size() >= 2;
  }

  /**
   * The state after a reading.
   *
   * @param unprompted whether the reading's time has nothing to do with a load's, so that a table
   *     which is up to date at it shows that it always is
   */
  public StreamState after(
      LocalDateTime newestNow, int silentNow, LocalDate today, boolean unprompted) {
    boolean advanced = newest != null && newestNow.isAfter(newest);
    NavigableMap<LocalDate, Long> seen = new TreeMap<>(delays);
    if (unprompted && advanced) {
      seen.remove(PRESUMED);
      seen.merge(today, (long) silentHours, Math::max);
    } else if (unprompted && newest == null && silentNow == 0) {
      seen.put(PRESUMED, PRESUMED_DELAY);
    }
    while (seen.size() > KEPT_DAYS) {
      seen.pollFirstEntry();
    }
    boolean newHour = newest != null && HourlyProfile.startOf(newestNow).isAfter(newest);
    return new StreamState(
        unfinishedDays,
        newestNow,
        newHour ? HourlyProfile.startOf(requireNonNull(newest)) : spanFrom,
        silentNow,
        seen);
  }

  /**
   * The whole hours that it may be behind. An outage does not count, unless it comes on most days.
   */
  public int allowedSilentHours() {
    if (delays.isEmpty()) {
      return HOURS_IF_UNKNOWN;
    }
    return usualDelay() + usualDelay() / 4 + LEAST_SILENT_HOURS;
  }

  /** The whole hours that it is behind on most days before more rows come, or 0 if not known. */
  public int usualDelay() {
    List<Long> sorted = delays.values().stream().sorted().toList();
    return sorted.isEmpty() ? 0 : sorted.get(sorted.size() / 2).intValue();
  }
}
