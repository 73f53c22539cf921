package io.plimsoll.core.columns.measures;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.columns.ColumnSummary;
import io.plimsoll.core.columns.DayProfile;
import io.plimsoll.core.columns.Statistic;
import io.plimsoll.core.learning.Sensitivity;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The newest days of a table's columns, oldest first. It takes at most about {@link #MOST_BYTES}.
 */
public record ColumnHistory(List<PastDay> days) {
  public static final ColumnHistory NONE = new ColumnHistory(List.of());

  /** A day is compared with so many before it. */
  public static final int DAYS = 42;

  /** Half of a Kafka record. A wide table keeps fewer days. */
  public static final int MOST_BYTES = 500_000;

  /** So many faulty days in a row are how the table is now. */
  private static final int LASTING = 3;

  /** A day that has been accepted is part of its own past, so that it passes when read again. */
  public DayComparison compare(DayProfile day, long rows, Sensitivity sensitivity) {
    return new DayComparison(
        day,
        rows,
        days.stream()
            .filter(
                it -> (!it.faulty() && it.day().isBefore(day.day())) || isAccepted(it, day.day()))
            .toList(),
        sensitivity);
  }

  /**
   * A day that comes again replaces itself, unless it has as many rows and nothing wrong. Rows can
   * be updated as they age, and the next day's will be new as these were.
   */
  public ColumnHistory plus(PastDay day) {
    if (!day.faulty()
        && days.stream().anyMatch(it -> it.day().equals(day.day()) && it.rows() == day.rows())) {
      return this;
    }
    List<PastDay> kept = new ArrayList<>(days);
    // Only the faulty days at the end are of any use.
    kept.removeIf(it -> !it.day().isBefore(day.day()) || (it.faulty() && !day.faulty()));
    boolean staysAccepted =
        !day.faulty() && days.stream().anyMatch(it -> isAccepted(it, day.day()));
    kept.add(staysAccepted ? day.accepted() : day);
    ColumnHistory next = new ColumnHistory(newest(kept, DAYS + LASTING, PastDay::profile));
    return kept.stream().filter(PastDay::faulty).count() >= LASTING ? next.accepted() : next;
  }

  /** The same, with the newest days as the new normal. */
  public ColumnHistory accepted() {
    return new ColumnHistory(days.stream().map(it -> it.faulty() ? it.accepted() : it).toList());
  }

  /**
   * The last of some days: no more than so many, nor than fit in {@link #MOST_BYTES}, but one at
   * least.
   */
  public static <T> List<T> newest(List<T> days, int most, Function<T, DayProfile> profile) {
    int from = days.size();
    long bytes = 0;
    while (from > 0 && days.size() - from < most) {
      bytes += bytesOf(profile.apply(days.get(from - 1)));
      if (bytes > MOST_BYTES && from < days.size()) {
        break;
      }
      from--;
    }
    return List.copyOf(days.subList(from, days.size()));
  }

  private static boolean isAccepted(PastDay past, LocalDate day) {
    return past.isAccepted() && past.day().equals(day);
  }

  private static long bytesOf(DayProfile day) {
    long bytes = 200;
    for (ColumnSummary column : day.columns()) {
      bytes += column.name().getBytes(UTF_8).length + 8L * Statistic.values().length + 8;
      for (String value : requireNonNullElse(column.values(), Map.<String, Long>of()).keySet()) {
        bytes += value.getBytes(UTF_8).length + 6;
      }
    }
    return bytes;
  }
}
