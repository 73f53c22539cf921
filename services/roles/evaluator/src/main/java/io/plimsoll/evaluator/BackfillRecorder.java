package io.plimsoll.evaluator;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.auto.TableReport;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DailyWindow;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.wire.topics.SummaryKey;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Records the daily totals that a backfill has rebuilt, in place of those of any earlier backfill.
 */
record BackfillRecorder(DailyWindows windows, int keptDays) {
  /** A real count above the rebuilt one by this factor shows that rows are deleted. */
  private static final double DELETION_RATIO = 1.1;

  /**
   * Returns the rows that were counted, with the days that history now has from them as its parts.
   */
  Reading record(Measurement backfill) {
    ContainerName container = backfill.scan().container();
    MeasuredValue count = backfill.reading().valueOf(Series.ROW_COUNT).orElseThrow();
    NavigableMap<LocalDate, Long> totals = TableReport.daysOf(count);
    while (totals.size() > keptDays) {
      totals.pollFirstEntry();
    }
    retractAll(
        container,
        sample ->
            !totals.containsKey(dayOf(sample))
                || !sample.takenAt().equals(momentOf(dayOf(sample), 0).takenAt()));
    totals.forEach((day, total) -> record(container, day, total, 0));
    NavigableMap<LocalDate, DailyWindow> days = daysOf(container, Calendar.BUSINESS_DATE);
    List<GroupValue> rebuilt =
        days.entrySet().stream()
            .filter(it -> Trigger.BACKFILL.caused(it.getValue().last().id()))
            .map(it -> new GroupValue(it.getKey().toString(), it.getValue().last().value()))
            .toList();
    Reading reading =
        backfill.reading().withValues(it -> it.with(new Breakdown(List.of(), rebuilt)));
    return doubtOf(totals, days)
        .map(doubt -> reading.with(Gap.noData(Series.ROW_COUNT, doubt)))
        .orElse(reading);
  }

  /**
   * Files the rebuilt totals under the UTC days on which a reading would have seen them, or drops
   * them if they {@linkplain TableReport#NEVER_HAPPENED never happened}.
   */
  void move(ContainerName container, int lagDays, Instant now) {
    for (Sample sample :
        retractAll(
            container,
            it -> lagDays < 0 || !it.takenAt().equals(momentOf(dayOf(it), lagDays).takenAt()))) {
      if (lagDays >= 0 && momentOf(dayOf(sample), lagDays).takenAt().isBefore(now)) {
        record(container, dayOf(sample), sample.value().toDecimal().longValue(), lagDays);
      }
    }
  }

  private void record(ContainerName container, LocalDate day, long total, int lagDays) {
    windows.record(
        scanOf(container, day),
        MeasuredValue.rowCount(total, ValueSource.REBUILT),
        momentOf(day, lagDays));
  }

  /** Takes those of the rebuilt totals out of history that pass a test, and returns them. */
  private List<Sample> retractAll(ContainerName container, Predicate<Sample> test) {
    List<Sample> samples =
        Stream.of(Calendar.values())
            .flatMap(calendar -> daysOf(container, calendar).values().stream())
            .map(DailyWindow::last)
            .filter(it -> Trigger.BACKFILL.caused(it.id()))
            .filter(test)
            .distinct()
            .toList();
    samples.forEach(
        it ->
            windows.retract(
                scanOf(container, dayOf(it)),
                Series.ROW_COUNT,
                new ReadingTime(it.takenAt(), dayOf(it))));
    return samples;
  }

  private static Optional<String> doubtOf(
      Map<LocalDate, Long> totals, NavigableMap<LocalDate, DailyWindow> days) {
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
    return Optional.empty();
  }

  private NavigableMap<LocalDate, DailyWindow> daysOf(ContainerName container, Calendar calendar) {
    return windows.newestThrough(
        SummaryKey.of(container, Series.ROW_COUNT, Day.lastOf(calendar)), keptDays);
  }

  private static Scan scanOf(ContainerName container, LocalDate day) {
    return new Scan(container, Trigger.BACKFILL, day.toString(), 1, null);
  }

  private static LocalDate dayOf(Sample rebuilt) {
    return LocalDate.parse(rebuilt.id().substring(rebuilt.id().indexOf(':') + 1));
  }

  private static ReadingTime momentOf(LocalDate day, int lagDays) {
    return new ReadingTime(day.plusDays(lagDays).atStartOfDay(UTC).toInstant(), day);
  }
}
