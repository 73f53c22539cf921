package io.plimsoll.measurer.planner;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.auto.ColumnState;
import io.plimsoll.core.auto.RebuiltTotals;
import io.plimsoll.core.auto.TableReading;
import io.plimsoll.core.auto.TableTracker;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.columns.ProfiledDays;
import io.plimsoll.core.commands.BackfillRequest;
import io.plimsoll.core.commands.Command;
import io.plimsoll.core.commands.DryRun;
import io.plimsoll.core.commands.DueScan;
import io.plimsoll.core.commands.Load;
import io.plimsoll.core.commands.RebaselineRequest;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.runtime.schedules.Holidays;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.messages.CommandReply;
import io.plimsoll.wire.topics.Topic;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps what {@code auto} knows of each table, and turns each reading of one into a report. */
final class TableReports {
  static final StoreDefinition<StoredTable> TABLES =
      new StoreDefinition<>("tables", StoredTable.CODEC);

  /** How soon a table is read again that could not be. */
  private static final Duration RETRY = Duration.ofHours(1);

  private final TaskContext task;
  private final Topic<CommandReply> replies;
  private final ContainerTimers timers;
  private final TypedStore<StoredTable> tables;
  private final ColumnHistories histories;

  TableReports(TaskContext task, Topic<CommandReply> replies, ContainerTimers timers) {
    this.task = task;
    this.replies = replies;
    this.timers = timers;
    this.tables = task.store(TABLES);
    this.histories = new ColumnHistories(task, replies);
  }

  /**
   * Takes a reading in, once for all the commands that share it, and gives what to add to theirs.
   */
  UnaryOperator<Reading> take(ReadingPlan plan, Reading read, @Nullable Timeline found) {
    Command command = plan.command();
    if (command instanceof RebaselineRequest || (command instanceof Load load && load.backfill())) {
      acceptNext(command.container());
    }
    TablePlan table = plan.table();
    if (table == null) {
      return UnaryOperator.identity();
    }
    Timeline timeline = table.request() == null ? reported(command, table) : found;
    if (timeline != null && read.error() == null) {
      return step(plan, table, timeline, read.takenAt());
    }
    if (command instanceof DueScan) {
      timers.readAgainAt(
          command.container(),
          task.now().plus(table.request() == null ? Duration.ofDays(1) : RETRY));
    }
    return reading -> read.error() != null ? reading : withoutTimeline(plan, table, read, reading);
  }

  void forget(ContainerName container) {
    if (tables.get(container.toString()).isPresent()) {
      tables.delete(container.toString());
      histories.forget(container);
    }
  }

  private UnaryOperator<Reading> step(
      ReadingPlan plan, TablePlan table, Timeline timeline, Instant takenAt) {
    Command command = plan.command();
    StoredTable known = table.known();
    BusinessCalendar calendar =
        Holidays.businessCalendarOf(plan.monitor(), LocalDate.ofInstant(takenAt, UTC));
    boolean backfills = command instanceof BackfillRequest;
    TableTracker.Step step =
        TableTracker.step(
            known == null ? null : known.state(),
            table.settings(),
            new TableReading(timeline, takenAt, causeOf(command), calendar),
            backfills || command instanceof DryRun);
    ColumnState before = known == null ? ColumnState.NONE : known.columns();
    ProfiledDays profiled = timeline.profiled();
    ColumnState columns =
        profiled == null
            ? table.request() != null && table.request().columns() != null
                ? before.withoutDetails()
                : before
            : histories.take(plan, before, step.state(), profiled, calendar);
    if (!(command instanceof DryRun)) {
      tables.put(
          command.container().toString(), new StoredTable(step.state(), step.summary(), columns));
      if (known == null || !known.summary().equals(step.summary())) {
        task.publish(replies, new CommandReply.Concluded(command.scan(), step.summary()));
      }
    }
    if (command.checksOf(plan.monitor()).stream().anyMatch(Check::isAuto)
        && !(command instanceof DryRun)) {
      timers.readAgainAt(command.container(), step.nextReadAt());
    }
    return reading ->
        step.report()
            .addedTo(
                backfills
                    ? RebuiltTotals.addedTo(
                        reading, step.state(), timeline, calendar.dateOf(takenAt))
                    : columns.report().addedTo(reading));
  }

  private void acceptNext(ContainerName container) {
    tables
        .get(container.toString())
        .ifPresent(
            it ->
                tables.put(
                    container.toString(),
                    new StoredTable(
                        it.state().acceptingNext(), it.summary(), it.columns().withoutDetails())));
    histories.accept(container);
  }

  private static @Nullable Timeline reported(Command command, TablePlan table) {
    if (command instanceof Load load) {
      return load.totalRows() == null ? null : Timeline.ofTotal(load.totalRows(), null, "");
    }
    return table.known() == null ? null : table.known().state().unchanged();
  }

  private static Reading withoutTimeline(
      ReadingPlan plan, TablePlan table, Reading read, Reading reading) {
    Series series = table.settings().series();
    String problem =
        read.gapOf(Series.NEW_ROWS)
            .map(Gap::reason)
            .orElse(
                "This container is counted only by the total_rows of its loads, and this load has none: send it with the event.");
    if (plan.command() instanceof BackfillRequest) {
      return Reading.failed(read.takenAt(), problem);
    }
    return reading.with(
        table.request() == null && !(plan.command() instanceof Load)
            ? Gap.noData(series, "No load has told this container's total_rows yet.")
            : Gap.error(series, problem));
  }

  private static TableReading.Cause causeOf(Command command) {
    if (command instanceof Load) {
      return TableReading.Cause.LOAD;
    }
    return command instanceof DueScan ? TableReading.Cause.TIMER : TableReading.Cause.REQUEST;
  }
}
