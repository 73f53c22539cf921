package io.plimsoll.core.scans;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.DailyWindow;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A day's window as others may read it: the average is {@code sum / count}.
 *
 * @param source set if its last reading was imported or rebuilt, and not measured on the day
 */
public record DaySummary(
    ContainerName container,
    Series series,
    Day day,
    BigDecimal sum,
    long count,
    BigDecimal last,
    Instant lastAt,
    @Nullable ValueSource source) {
  public DaySummary(
      ContainerName container,
      Series series,
      Day day,
      BigDecimal sum,
      long count,
      BigDecimal last,
      Instant lastAt) {
    this(container, series, day, sum, count, last, lastAt, null);
  }

  public static DaySummary of(ContainerName container, Series series, Day day, DailyWindow window) {
    Sample last = window.last();
    return new DaySummary(
        container,
        series,
        day,
        window.sum(),
        window.count(),
        last.value().toDecimal(),
        last.takenAt(),
        Trigger.BACKFILL.caused(last.id())
            ? ValueSource.REBUILT
            : Trigger.IMPORT.caused(last.id()) ? ValueSource.IMPORTED : null);
  }

  public Ratio average() {
    return Ratio.of(sum).dividedBy(Ratio.of(count));
  }
}
