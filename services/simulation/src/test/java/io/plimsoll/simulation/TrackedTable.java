package io.plimsoll.simulation;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.auto.AutoSettings;
import io.plimsoll.core.auto.ColumnReport;
import io.plimsoll.core.auto.TableReading;
import io.plimsoll.core.auto.TableReport;
import io.plimsoll.core.auto.TableState;
import io.plimsoll.core.auto.TableTracker;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.learning.adaptive.AdaptiveLearner;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.verdicts.AutoEvaluation;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.testing.warehouse.SyntheticTable;
import io.plimsoll.testing.warehouse.TableKind;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * One made-up table under the rule {@code auto}, with core's own code and no service or SQL around
 * it.
 */
final class TrackedTable {
  /** A reading's time and its verdict. */
  record Judged(LocalDateTime at, Finding finding) {}

  /**
   * How the table is watched. The container's zone is always UTC.
   *
   * @param hoursAhead how far the warehouse's own clock is ahead of UTC
   * @param zoned whether its timestamps have a zone, so that they are read in UTC
   * @param hoursAsleep the server runs only for a moment every so many hours; 0 if it always does
   */
  record Setup(boolean reportsLoads, int hoursAhead, boolean zoned, int hoursAsleep) {}

  private static final BusinessCalendar CALENDAR = BusinessCalendar.PLAIN;

  final List<Judged> verdicts = new ArrayList<>();
  final SyntheticTable table;
  String summary;

  private final Setup setup;
  private final LocalDateTime start;
  private final NavigableMap<LocalDate, Long> history = new TreeMap<>();
  private AdaptiveLearner learner;
  private TableState state;
  private LocalDateTime nextRead;

  TrackedTable(SyntheticTable table, LocalDateTime start, Setup setup) {
    this.table = table;
    this.setup = setup;
    this.start = start;
    table.advanceTo(start);
    nextRead = start;
  }

  TrackedTable runTo(LocalDateTime end) {
    while (true) {
      LocalDateTime now = Collections.min(List.of(nextRead, table.nextChangeAt()));
      if (now.isAfter(end)) {
        return this;
      }
      boolean loaded = table.advanceTo(now).stream().anyMatch(SyntheticTable.Change::isLoad);
      if (loaded && setup.reportsLoads()) {
        read(now, TableReading.Cause.LOAD);
      } else if (now.equals(nextRead)) {
        read(now, TableReading.Cause.TIMER);
      }
    }
  }

  /** The verdicts that would have opened an anomaly. */
  List<Judged> anomalies() {
    return IntStream.range(0, verdicts.size())
        .filter(at -> isBad(at) && !isBad(at - 1))
        .mapToObj(verdicts::get)
        .toList();
  }

  Finding read(LocalDateTime now, TableReading.Cause cause) {
    TableTracker.Step step =
        TableTracker.step(
            state,
            AutoSettings.NONE,
            new TableReading(timeline(inUtc(now)), inUtc(now).toInstant(UTC), cause, CALENDAR),
            false);
    state = step.state();
    summary = step.summary();
    nextRead =
        awakeAt(LocalDateTime.ofInstant(step.nextReadAt(), UTC).plusHours(setup.hoursAhead()));
    TableReport report = step.report();
    if (report.replacesPast()) {
      history.clear();
      learner = AdaptiveLearner.start(Sensitivity.DEFAULT, MetricKind.PERIOD_ROWS);
    }
    learn(report.past());
    Finding finding =
        new AutoEvaluation(
                table.name(),
                report,
                ColumnReport.NONE,
                CALENDAR,
                history,
                day -> learner.forecast(day, LocalTime.MAX),
                since -> false,
                day -> Optional.empty())
            .finding();
    learn(report.due());
    verdicts.add(new Judged(now, finding));
    return finding;
  }

  private LocalDateTime inUtc(LocalDateTime local) {
    return local.minusHours(setup.hoursAhead());
  }

  private LocalDateTime awakeAt(LocalDateTime wanted) {
    long step = 60L * setup.hoursAsleep();
    long minutes = Duration.between(start, wanted).toMinutes();
    return step == 0 ? wanted : start.plusMinutes((minutes + step - 1) / step * step);
  }

  private boolean isBad(int at) {
    return at >= 0 && verdicts.get(at).finding().outcome().isAnomalous();
  }

  private void learn(Map<LocalDate, Long> days) {
    days.forEach(
        (day, rows) -> {
          if (!rows.equals(history.put(day, rows))) {
            learner =
                learner
                    .learn(
                        new Observation(day, LocalTime.MAX, rows.doubleValue(), ReadingLabel.NONE))
                    .prepared();
          }
        });
  }

  private Timeline timeline(LocalDateTime now) {
    TableKind kind = table.kind();
    long total = table.rows().stream().mapToLong(SyntheticTable.Rows::count).sum();
    if (kind.type() == TableKind.TimeType.NONE) {
      return Timeline.ofTotal(total, null, "");
    }
    NavigableMap<LocalDate, Long> days = new TreeMap<>();
    NavigableMap<LocalDateTime, Long> hours = new TreeMap<>();
    NavigableMap<LocalDate, LocalDateTime> loadedAt = new TreeMap<>();
    boolean hasTimeOfDay =
        kind.type() != TableKind.TimeType.DATE && kind.type() != TableKind.TimeType.FILE_NAME;
    boolean hasLoadColumn = kind == TableKind.NIGHTLY_WITH_LOAD_TIME || kind == TableKind.REPLACED;
    LocalDateTime hoursFrom = now.toLocalDate().minusDays(Timeline.HOURLY_DAYS - 1).atStartOfDay();
    LocalDateTime newest = null;
    boolean zoned =
        hasTimeOfDay
            && (setup.zoned()
                || kind.type() == TableKind.TimeType.EPOCH_SECONDS
                || kind.type() == TableKind.TimeType.EPOCH_MILLIS);
    for (SyntheticTable.Rows rows : table.rows()) {
      LocalDateTime time = zoned ? inUtc(rows.time()) : rows.time();
      days.merge(time.toLocalDate(), (long) rows.count(), Long::sum);
      if (hasTimeOfDay && !time.isBefore(hoursFrom)) {
        hours.merge(time.withMinute(0), (long) rows.count(), Long::sum);
      }
      if (hasLoadColumn) {
        loadedAt.putIfAbsent(time.toLocalDate(), zoned ? inUtc(rows.loadedAt()) : rows.loadedAt());
      }
      if (!time.isAfter(now.plusMinutes(5)) && (newest == null || time.isAfter(newest))) {
        newest = time;
      }
    }
    return new Timeline(
        total,
        kind.column().isEmpty() ? "file_date" : kind.column(),
        null,
        days,
        0,
        hours,
        newest,
        hasLoadColumn ? "_loaded_at" : null,
        loadedAt,
        "",
        null);
  }
}
