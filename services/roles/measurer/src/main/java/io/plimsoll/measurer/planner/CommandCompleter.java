package io.plimsoll.measurer.planner;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.commands.Command;
import io.plimsoll.core.commands.HistoryImport;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.SyncPage;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.runtime.schedules.Holidays;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.wire.messages.CommandReply;
import io.plimsoll.wire.topics.Topics;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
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
    ContainerState after = registry.update(command.container(), before -> plan.stateAfter(read));
    if (!after.equals(plan.state())) {
      timers.retryAfter(command.container(), after);
    }
    boolean inaccessible = after.isInaccessible();
    if (inaccessible != plan.state().isInaccessible()) {
      task.publish(
          topics.replies(),
          new CommandReply.Availability(
              command.scan(), inaccessible ? read.firstError().orElseThrow() : null));
    }
  }

  /**
   * Ends a command with what the datastore gave for it.
   *
   * @param report adds what was found for the rule {@code auto}
   * @param recorded whether this is the one command, of those that share the reading, that records
   *     it
   */
  void conclude(
      ReadingPlan plan,
      Reading read,
      @Nullable ContainerDescription description,
      UnaryOperator<Reading> report,
      boolean recorded) {
    Command command = plan.command();
    Reading reading =
        Optional.ofNullable(description)
            .flatMap(command::refusal)
            .map(reason -> Reading.failed(read.takenAt(), reason))
            .orElseGet(() -> report.apply(plan.completed(read)));
    BusinessCalendar calendar =
        Holidays.businessCalendarOf(plan.monitor(), LocalDate.ofInstant(reading.takenAt(), UTC));
    switch (command.ending(plan.series(), reading)) {
      case REPLY -> reply(command.scan(), reading, description);
      case MEASUREMENT_AND_REPLY -> {
        publish(plan.measurement(reading, recorded, calendar));
        reply(command.scan(), reading, description);
      }
      case MEASUREMENT -> publish(plan.measurement(reading, recorded, calendar));
      case DRY_RUN -> task.publish(topics.dryRuns(), plan.measurement(reading, false, calendar));
    }
    timers.onEnded(command);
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

  private void reply(Scan scan, Reading reading, @Nullable ContainerDescription description) {
    if (scan.operationId() != null) {
      task.publish(topics.replies(), new CommandReply.Ended(scan, reading, description));
    }
  }

  private void publish(Measurement measurement) {
    task.publish(topics.measurements(), measurement);
    if (measurement.recorded()) {
      registry.update(
          measurement.scan().container(), state -> state.afterRecording(measurement.reading()));
    }
  }
}
