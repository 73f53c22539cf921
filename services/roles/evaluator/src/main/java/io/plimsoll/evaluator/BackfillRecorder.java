package io.plimsoll.evaluator;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DailyWindow;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.DailyRows;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.wire.topics.SummaryKey;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/** Turns a backfill's rows by day into daily totals, in place of those of any earlier backfill. */
record BackfillRecorder(DailyWindows windows, int keptDays) {
  /** A real count above the rebuilt one by this factor shows that rows are deleted. */
  private static final double DELETION_RATIO = 1.1;

  /**
   * Returns the rows that were counted, with the days that history now has from them as its parts.
   */
  Reading record(Measurement backfill) {
    ContainerName container = backfill.scan().container();
    DailyRows rows = DailyRows.of(backfill.reading().values().get(0), backfill.businessDate());
    NavigableMap<LocalDate, Long> totals =
        rows.totalsThrough(backfill.businessDate().minusDays(1), keptDays);
    for (Calendar calendar : Calendar.values()) {
      daysOf(container, calendar).keySet().stream()
          .filter(day -> !totals.containsKey(day))
          .forEach(day -> windows.retract(scanOf(container, day), Series.ROW_COUNT, momentOf(day)));
    }
    totals.forEach(
        (day, total) ->
            windows.record(
                scanOf(container, day),
                MeasuredValue.rowCount(total, ValueSource.REBUILT),
                momentOf(day)));
    NavigableMap<LocalDate, DailyWindow> days = daysOf(container, Calendar.BUSINESS_DATE);
    List<GroupValue> rebuilt =
        days.entrySet().stream()
            .filter(it -> Trigger.BACKFILL.caused(it.getValue().last().id()))
            .map(it -> new GroupValue(it.getKey().toString(), it.getValue().last().value()))
            .toList();
    Reading reading =
        Reading.of(
            backfill.reading().takenAt(),
            List.of(
                MeasuredValue.rowCount(rows.total(), ValueSource.REBUILT)
                    .with(new Breakdown(List.of(), rebuilt))));
    return warningOf(rows, totals, days)
        .map(warning -> reading.with(Gap.noData(Series.ROW_COUNT, warning)))
        .orElse(reading);
  }

  private static Optional<String> warningOf(
      DailyRows rows, Map<LocalDate, Long> totals, NavigableMap<LocalDate, DailyWindow> days) {
    if (totals.isEmpty()) {
      return Optional.of(
          "No row has a time before today. A table that is rewritten by each load has no past to rebuild.");
    }
    for (Map.Entry<LocalDate, DailyWindow> day : days.descendingMap().entrySet()) {
      Long total = totals.get(day.getKey());
      long real = day.getValue().last().value().toDecimal().longValue();
      if (total != null && real > DELETION_RATIO * total) {
        return Optional.of(
            String.format(
                Locale.ROOT,
                "It had %,d rows on %s, but only %,d of its rows are that old. If rows are deleted or rewritten, the rebuilt totals are too low.",
                real,
                day.getKey(),
                total));
      }
    }
    return rows.undated() > rows.total() / 2
        ? Optional.of(
            "Most rows have no usable time, so the rebuilt growth is too low. Choose another time_column.")
        : Optional.empty();
  }

  private NavigableMap<LocalDate, DailyWindow> daysOf(ContainerName container, Calendar calendar) {
    return windows.newestThrough(
        SummaryKey.of(container, Series.ROW_COUNT, Day.lastOf(calendar)), keptDays);
  }

  private static Scan scanOf(ContainerName container, LocalDate day) {
    return new Scan(container, Trigger.BACKFILL, day.toString(), 1, null);
  }

  /** As an imported day is filed: under the same date in both calendars. */
  private static ReadingTime momentOf(LocalDate day) {
    return new ReadingTime(day.atStartOfDay(UTC).toInstant(), day);
  }
}
