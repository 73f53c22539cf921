package io.plimsoll.evaluator;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.auto.TableReport;
import io.plimsoll.core.auto.rhythm.RhythmFinder;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DailyWindow;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.wire.topics.SummaryKey;
import java.time.Instant;
import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows that each day brought to one table, as its reports tell them. */
record NewRowsHistory(DailyWindows windows, ContainerName container, Series series) {
  /** More would teach the learner nothing. */
  private static final int MOST_PAST_DAYS = 130;

  NavigableMap<LocalDate, Sample> newest(int days) {
    NavigableMap<LocalDate, Sample> samples = new TreeMap<>();
    windows
        .newestThrough(SummaryKey.of(container, series, Day.lastOf(Calendar.BUSINESS_DATE)), days)
        .forEach((day, window) -> samples.put(day, window.last()));
    return samples;
  }

  /** Records what is not to be judged. Doing so twice changes nothing. */
  void recordPast(TableReport report) {
    if (report.replacesPast()) {
      newest(Integer.MAX_VALUE).keySet().stream()
          .filter(day -> !report.past().containsKey(day) && !report.due().containsKey(day))
          .forEach(day -> windows.replace(container, series, day, null));
    }
    NewRowsHistory unknown = new NewRowsHistory(windows, container, TableReport.UNKNOWN_DAYS);
    report.past().descendingMap().entrySet().stream()
        .limit(MOST_PAST_DAYS)
        .forEach(
            it ->
                (it.getValue() == RhythmFinder.UNKNOWN ? unknown : this)
                    .recordIfNew(it.getKey(), it.getValue()));
  }

  /** A day keeps the time at which it was first judged, since people's feedback goes by that. */
  void recordDue(TableReport report, @Nullable Instant judgedAt) {
    report
        .due()
        .forEach(
            (day, rows) -> {
              if (judgedAt == null
                  ? sampleOf(day, rows).isEmpty()
                  : judgedAt(day, rows).isEmpty()) {
                record(day, rows, requireNonNullElse(judgedAt, startOf(day)));
              }
            });
  }

  /** When the day was first judged with these rows. */
  Optional<Instant> judgedAt(LocalDate day, long rows) {
    return sampleOf(day, rows).map(Sample::takenAt).filter(time -> !time.equals(startOf(day)));
  }

  private void recordIfNew(LocalDate day, long rows) {
    if (sampleOf(day, rows).isEmpty()) {
      record(day, rows, startOf(day));
    }
  }

  private Optional<Sample> sampleOf(LocalDate day, long rows) {
    return windows
        .get(SummaryKey.of(container, series, new Day(Calendar.BUSINESS_DATE, day)))
        .map(DailyWindow::last)
        .filter(it -> it.value().equals(Ratio.of(rows)));
  }

  /** As a rebuilt day, it is learned only for the days after it, however often it is judged. */
  private void record(LocalDate day, long rows, Instant takenAt) {
    windows.replace(
        container,
        series,
        day,
        new Sample(
            new Scan(container, Trigger.BACKFILL, day.toString(), 1, null).identity(),
            takenAt,
            Ratio.of(rows)));
  }

  private static Instant startOf(LocalDate day) {
    return day.atStartOfDay(UTC).toInstant();
  }
}
