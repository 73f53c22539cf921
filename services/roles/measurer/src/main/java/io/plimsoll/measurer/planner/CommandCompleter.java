package io.plimsoll.measurer.planner;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.SyncPage;
import io.plimsoll.core.containers.TimeColumns;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.scans.Command;
import io.plimsoll.core.scans.ContainerState;
import io.plimsoll.core.scans.HistoryImport;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingPlan;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.runtime.schedules.Holidays;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.wire.messages.CommandReply;
import io.plimsoll.wire.topics.Topics;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ends commands: publishes what was found for them, and decides when a container is Inaccessible.
 */
final class CommandCompleter {
  private final TaskContext task;
  private final Topics topics;
  private final ContainerRegistry registry;
  private final ContainerTimers timers;

  CommandCompleter(
      TaskContext task, Topics topics, ContainerRegistry registry, ContainerTimers timers) {
    this.task = task;
    this.topics = topics;
    this.registry = registry;
    this.timers = timers;
  }

  /** Notes how a query went, once, however many commands share it. */
  void queried(ReadingPlan plan, Reading read) {
    Command command = plan.command();
    ContainerState after = registry.update(command.container(), before -> plan.watchAfter(read));
    if (!after.equals(plan.watch())) {
      timers.retryAfter(command.container(), after);
    }
    boolean inaccessible = after.isInaccessible();
    if (inaccessible != plan.watch().isInaccessible()) {
      task.publish(
          topics.replies(),
          new CommandReply.Availability(
              command.scan(), inaccessible ? read.firstError().orElseThrow() : null));
    }
  }

  /**
   * Ends a command with what the datastore gave for it.
   *
   * @param recorded whether this is the one command, of those that share the reading, that records
   *     it
   */
  void conclude(
      ReadingPlan plan,
      Reading read,
      @Nullable ContainerDescription description,
      boolean recorded) {
    Command command = plan.command();
    Reading reading =
        command.kind() == Command.Kind.BACKFILL && description != null
            ? Reading.failed(read.takenAt(), TimeColumns.advice(description))
            : plan.completed(read);
    boolean measures =
        switch (command.kind()) {
          case LOAD, SCAN, PROFILE, REBASELINE -> true;
          case BACKFILL -> !reading.values().isEmpty();
          case CYCLE -> !plan.series().isEmpty();
          case TRIAL, DRY_RUN, SYNC, IMPORT, ABORT -> false;
        };
    BusinessCalendar businessCalendar =
        Holidays.businessCalendarOf(plan.monitor(), LocalDate.ofInstant(reading.takenAt(), UTC));
    if (measures) {
      publish(plan.measurement(reading, recorded, businessCalendar));
    }
    // The evaluator ends a scan, and a backfill that has found something.
    boolean endsLater =
        command.kind() == Command.Kind.SCAN
            || (command.kind() == Command.Kind.BACKFILL && measures);
    if (command.kind() == Command.Kind.DRY_RUN) {
      task.publish(topics.dryRuns(), plan.measurement(reading, false, businessCalendar));
    } else if (command.scan().operationId() != null && !endsLater) {
      task.publish(topics.replies(), new CommandReply.Ended(command.scan(), reading, description));
    }
    timers.onEnded(command.scan());
  }

  void found(Scan sync, SyncPage page) {
    task.publish(topics.replies(), new CommandReply.Found(sync, page));
  }

  void imported(HistoryImport history) {
    history.measurements().forEach(this::publish);
    task.publish(
        topics.replies(),
        new CommandReply.Ended(history.scan(), Reading.of(task.now(), List.of()), null));
  }

  private void publish(Measurement measurement) {
    task.publish(topics.measurements(), measurement);
    if (measurement.recorded()) {
      registry.update(
          measurement.scan().container(), state -> state.afterRecording(measurement.reading()));
    }
  }
}
