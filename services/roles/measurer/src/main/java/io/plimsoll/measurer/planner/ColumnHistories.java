package io.plimsoll.measurer.planner;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.auto.ColumnState;
import io.plimsoll.core.auto.ColumnTracker;
import io.plimsoll.core.auto.TableState;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.columns.ProfiledDays;
import io.plimsoll.core.columns.measures.ColumnHistory;
import io.plimsoll.core.columns.measures.PastDay;
import io.plimsoll.core.commands.Command;
import io.plimsoll.core.commands.DryRun;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.measurer.avro.ColumnHistoryState;
import io.plimsoll.measurer.avro.PastDayState;
import io.plimsoll.measurer.messages.ProfileMapping;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.messages.CommandReply;
import io.plimsoll.wire.topics.Topic;
import java.util.stream.Stream;

/** Keeps the newest days of each table's columns, and has new days judged by them. */
final class ColumnHistories {
  static final StoreDefinition<ColumnHistory> COLUMNS =
      new StoreDefinition<>(
          "columns",
          AvroCodecs.singleObject(ColumnHistoryState.class)
              .<ColumnHistory>mapped(ColumnHistories::toAvro, ColumnHistories::fromAvro));

  private final TaskContext task;
  private final Topic<CommandReply> replies;
  private final TypedStore<ColumnHistory> histories;

  ColumnHistories(TaskContext task, Topic<CommandReply> replies) {
    this.task = task;
    this.replies = replies;
    this.histories = task.store(COLUMNS);
  }

  /** A dry run changes nothing. */
  ColumnState take(
      ReadingPlan plan,
      ColumnState known,
      TableState table,
      ProfiledDays profiled,
      BusinessCalendar calendar) {
    Command command = plan.command();
    String key = command.container().toString();
    Sensitivity sensitivity =
        Stream.concat(
                command.checksOf(plan.monitor()).stream(), plan.monitor().autoCheck().stream())
            .filter(Check::isAuto)
            .findFirst()
            .map(it -> it.assertion().sensitivity())
            .orElse(Sensitivity.DEFAULT);
    ColumnTracker.Step step =
        ColumnTracker.step(
            known,
            histories.get(key).orElse(ColumnHistory.NONE),
            table,
            profiled,
            sensitivity,
            calendar);
    if (!(command instanceof DryRun)) {
      histories.put(key, step.history());
      task.publish(
          replies,
          new CommandReply.Profiled(
              command.scan(),
              each(step.days(), ColumnTracker.JudgedDay::moves),
              profiled.result().notes()));
    }
    return step.state();
  }

  /** Makes the newest days the new normal. */
  void accept(ContainerName container) {
    histories
        .get(container.toString())
        .ifPresent(it -> histories.put(container.toString(), it.accepted()));
  }

  void forget(ContainerName container) {
    histories.delete(container.toString());
  }

  private static ColumnHistoryState toAvro(ColumnHistory history) {
    return new ColumnHistoryState(
        each(
            history.days(),
            it ->
                new PastDayState(
                    ProfileMapping.toAvro(it.profile()),
                    it.rows(),
                    it.greatestMove(),
                    it.faulty())));
  }

  private static ColumnHistory fromAvro(ColumnHistoryState state) {
    return new ColumnHistory(
        each(
            state.getDays(),
            it ->
                new PastDay(
                    ProfileMapping.fromAvro(it.getProfile()),
                    it.getRows(),
                    it.getGreatestMove(),
                    it.getFaulty())));
  }
}
