package io.plimsoll.app.quickstart;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.auto.AutoSettings;
import io.plimsoll.core.auto.ColumnReport;
import io.plimsoll.core.auto.ColumnState;
import io.plimsoll.core.auto.ColumnTracker;
import io.plimsoll.core.auto.TableReading;
import io.plimsoll.core.auto.TableState;
import io.plimsoll.core.auto.TableTracker;
import io.plimsoll.core.auto.guards.DayCounts;
import io.plimsoll.core.auto.guards.Deviation;
import io.plimsoll.core.columns.ProfiledDays;
import io.plimsoll.core.columns.measures.ColumnHistory;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.input.Durations;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Wording;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.verdicts.AutoBacktest;
import io.plimsoll.core.verdicts.AutoEvaluation;
import io.plimsoll.core.verdicts.DayResult;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.TimelineResult;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Takes a table's first reading as {@code auto} does, and judges its past days. */
record TableInspector(
    Datastore datastore, ZoneId zone, FileFormat format, Duration timeout, Clock clock) {
  /** What came of one table. */
  sealed interface Result {}

  /** It could not be read, for a reason that is a sentence. */
  record Skipped(String table, String reason) implements Result {}

  /**
   * It was read.
   *
   * @param stopped whether its rows are overdue now
   * @param notes on what was passed over, sampled or costly in its columns
   */
  record Inspected(TableBacktest backtest, Timeline timeline, boolean stopped, List<String> notes)
      implements Result {}

  Result inspect(String table) {
    Cancellation cancellation = new Cancellation();
    CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS)
        .execute(cancellation::cancel);
    TimelineResult result =
        datastore.timeline(
            targetOf(table),
            TableState.requestFor(
                null, AutoSettings.NONE, null, clock.instant(), DayCounts.KEPT_DAYS),
            null,
            cancellation);
    Timeline timeline = result.timeline();
    if (timeline != null) {
      return judge(table, timeline, result.reading().takenAt(), cancellation);
    }
    return new Skipped(
        table,
        cancellation.isCancelled()
            ? "It took longer than %s. Raise --timeout."
                .formatted(Durations.compact(timeout.toMillis(), 2))
            : requireNonNull(requireNonNullElse(result.reading().error(), result.problem())));
  }

  private Inspected judge(
      String table, Timeline timeline, Instant takenAt, Cancellation cancellation) {
    BusinessCalendar calendar = new BusinessCalendar(zone, List.of());
    TableTracker.Step step =
        TableTracker.step(
            null,
            AutoSettings.NONE,
            new TableReading(timeline, takenAt, TableReading.Cause.REQUEST, calendar),
            false);
    String name = Text.shortened(table);
    List<DayResult> days = new ArrayList<>();
    List<String> notes = List.of();
    if (step.state().shape() == TableState.Shape.DATED) {
      Map<LocalDate, ColumnReport> columns = new HashMap<>();
      Optional<ProfiledDays> profiled = profile(table, timeline, step.state(), cancellation);
      if (profiled.isPresent()) {
        notes = profiled.get().result().notes();
        ColumnTracker.step(
                ColumnState.NONE,
                ColumnHistory.NONE,
                step.state(),
                profiled.get(),
                Sensitivity.DEFAULT,
                calendar)
            .days()
            .forEach(it -> columns.put(it.moves().day(), it.report()));
      }
      AutoBacktest.of(
              name, step.state().counts().days(), Sensitivity.DEFAULT, calendar, null, columns)
          .forEach(it -> days.add(DayResult.of(it.date(), it.finding())));
    }
    Set<Deviation> now = step.report().deviations().keySet();
    now.forEach(
        it -> days.add(DayResult.of(calendar.dateOf(takenAt), AutoEvaluation.of(name, it))));
    String summary = Wording.rows(timeline.total()) + ". " + step.summary();
    if (days.isEmpty()
        && step.state().counts().days().size() > 1
        && !step.report().due().isEmpty()) {
      summary += " Its past is too short to judge.";
    }
    return new Inspected(
        new TableBacktest(table, summary, days),
        timeline,
        now.stream().anyMatch(it -> it.observed() == 0),
        notes);
  }

  private Optional<ProfiledDays> profile(
      String table, Timeline timeline, TableState state, Cancellation cancellation) {
    return ColumnTracker.queryFor(
            ColumnState.NONE.requestFor(state, AutoSettings.NONE, false),
            timeline,
            LocalDateTime.ofInstant(state.readAt(), zone),
            DayCounts.KEPT_DAYS)
        .map(
            query ->
                new ProfiledDays(
                    query, datastore.profileDays(targetOf(table), query, null, cancellation)));
  }

  private ReadTarget targetOf(String table) {
    return new ReadTarget(table, null, false, null, zone, format);
  }
}
