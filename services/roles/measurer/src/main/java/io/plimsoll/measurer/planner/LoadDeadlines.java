package io.plimsoll.measurer.planner;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.commands.Load;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ExpectedLoads;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.runtime.schedules.Holidays;
import io.plimsoll.runtime.schedules.Schedule;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the time by which each container's next load is due, for its {@code expectedLoad} check.
 */
final class LoadDeadlines {
  /** Of every container, so that a check that is added later has a rhythm at once. */
  static final StoreDefinition<LoadTimes> ARRIVALS =
      new StoreDefinition<>("arrivals", LoadTimes.CODEC);

  private final TaskContext task;
  private final ContainerRegistry registry;
  private final ContainerTimers timers;
  private final TypedStore<LoadTimes> arrivals;

  LoadDeadlines(TaskContext task, ContainerRegistry registry, ContainerTimers timers) {
    this.task = task;
    this.registry = registry;
    this.timers = timers;
    this.arrivals = task.store(ARRIVALS);
  }

  /** A load that is awaited stays awaited through any change but one of the check itself. */
  void follow(Monitor before, Monitor after) {
    ExpectedLoads expectation = after.expectation().orElse(null);
    Instant dueAt = registry.stateOf(after.container()).loadDueAt();
    if (expectation == null) {
      expect(after, null);
    } else if (expectation.cron() == null) {
      expect(after, byRhythm(after, expectation));
    } else {
      boolean sameRuns =
          before.expectation().equals(after.expectation())
              && before.settings().timeZone().equals(after.settings().timeZone());
      Instant met =
          Optional.ofNullable(registry.stateOf(after.container()).lastLoadAt())
              .map(load -> metBy(load, scheduleOf(after, expectation)))
              .filter(task.now()::isBefore)
              .orElse(task.now());
      if (dueAt == null || !sameRuns) {
        expect(after, byCron(after, expectation, met));
      } else if (!before.quietPeriods().equals(after.quietPeriods())) {
        Instant awaited = dueAt.minus(graceOf(expectation)).minusMillis(1);
        expect(after, byCron(after, expectation, Collections.min(List.of(met, awaited))));
      }
    }
  }

  void onLoad(Load load) {
    if (load.backfill()) {
      return;
    }
    String key = load.container().toString();
    LoadTimes earlier = arrivals.get(key).orElse(LoadTimes.NONE);
    arrivals.put(key, earlier.with(load.occurredAt()));
    Monitor monitor = registry.monitorOf(load.container());
    monitor
        .expectation()
        .ifPresent(
            it ->
                expect(
                    monitor,
                    it.cron() == null ? byRhythm(monitor, it) : afterLoad(monitor, it, earlier)));
  }

  /** Each further run of a cron that is missed is another occurrence. */
  void onMissed(ContainerName container) {
    Monitor monitor = registry.monitorOf(container);
    monitor
        .expectation()
        .filter(it -> it.cron() != null)
        .ifPresent(
            it ->
                timers.setDeadline(container, byCron(monitor, it, task.now().minus(graceOf(it)))));
  }

  /**
   * A load that was awaited is only late, however near the next run is, unless the one before came
   * early too.
   */
  private Instant afterLoad(Monitor monitor, ExpectedLoads expectation, LoadTimes earlier) {
    Instant now = task.now();
    Instant dueAt = registry.stateOf(monitor.container()).loadDueAt();
    boolean awaited = dueAt != null && !dueAt.minus(graceOf(expectation)).isAfter(now);
    Schedule schedule = scheduleOf(monitor, expectation);
    boolean runsEarly =
        earlier.latest().filter(load -> metBy(load, schedule).isAfter(load)).isPresent();
    return byCron(monitor, expectation, awaited && !runsEarly ? now : metBy(now, schedule));
  }

  /**
   * The time up to which a load meets every run. It is early for the next if that is nearer than
   * the last.
   */
  private static Instant metBy(Instant load, Schedule schedule) {
    Instant next = schedule.nextAfter(load);
    return schedule.nextAfter(load.minus(Duration.between(load, next))).equals(next) ? next : load;
  }

  private Instant byCron(Monitor monitor, ExpectedLoads expectation, Instant after) {
    Schedule schedule = scheduleOf(monitor, expectation);
    BusinessCalendar businessCalendar = businessCalendarOf(monitor);
    Instant run = schedule.nextAfter(after);
    for (Optional<Instant> end = businessCalendar.endOfQuietAt(run);
        end.isPresent();
        end = businessCalendar.endOfQuietAt(run)) {
      run = schedule.nextAfter(end.get().minusMillis(1));
    }
    return run.plus(graceOf(expectation));
  }

  private @Nullable Instant byRhythm(Monitor monitor, ExpectedLoads expectation) {
    return new LoadTimePredictor(
            arrivals.get(monitor.container().toString()).orElse(LoadTimes.NONE),
            businessCalendarOf(monitor))
        .deadline(expectation.grace())
        .orElse(null);
  }

  private void expect(Monitor monitor, @Nullable Instant dueAt) {
    ContainerName container = monitor.container();
    if (!Objects.equals(dueAt, registry.stateOf(container).loadDueAt())) {
      registry.update(container, state -> state.expectingLoadBy(dueAt));
      timers.setDeadline(container, dueAt);
    }
  }

  private BusinessCalendar businessCalendarOf(Monitor monitor) {
    return Holidays.businessCalendarOf(monitor, LocalDate.ofInstant(task.now(), UTC));
  }

  private static Schedule scheduleOf(Monitor monitor, ExpectedLoads expectation) {
    return Schedule.parse(
        "cron", requireNonNull(expectation.cron()), monitor.settings().timeZone());
  }

  private static Duration graceOf(ExpectedLoads expectation) {
    return requireNonNullElse(expectation.grace(), ExpectedLoads.GRACE_OF_A_CRON);
  }
}
