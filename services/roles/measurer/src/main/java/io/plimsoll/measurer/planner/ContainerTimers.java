package io.plimsoll.measurer.planner;

import io.plimsoll.core.checks.Category;
import io.plimsoll.core.commands.Command;
import io.plimsoll.core.commands.CycleRequest;
import io.plimsoll.core.commands.DueScan;
import io.plimsoll.core.commands.ScanRequest;
import io.plimsoll.core.commands.ValidationCommand;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.runtime.schedules.Schedule;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Keys;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Each container's next cycle, scheduled scan, deadline, retry and reading for {@code auto}. Due
 * times are stored with the container's partition, and move in the transaction that fires them: so
 * whatever is overdue fires once, on whichever replica has the partition, and there is no leader to
 * elect.
 */
final class ContainerTimers {
  static final StoreDefinition<ContainerTimer> TIMERS =
      new StoreDefinition<>("timers", ContainerTimer.CODEC);

  /** The timers' keys, in the order in which they fall due. */
  static final StoreDefinition<Long> DUE_ORDER = new StoreDefinition<>("agenda", Codec.LONG);

  /** Keeps the transaction short, so that loads are not held up while a tick is fired. */
  private static final int BATCH = 250;

  private static final int REVIEW_BATCH = 100;

  /** A smaller step back is waited out, so that it fires nothing a second time. */
  private static final Duration CLOCK_STEP = Duration.ofHours(1);

  /** A task that has just started may not have read the loads that came while it was down. */
  private static final Duration CATCHING_UP = Duration.ofSeconds(30);

  /** The rule {@code auto} reads every table daily, and a change of the clocks can add an hour. */
  private static final Duration LONGEST_AUTO_PAUSE = Duration.ofHours(25);

  /** How long a timer without a schedule waits while its datastore is not configured. */
  static final Duration UNCONFIGURED_PAUSE = Duration.ofHours(1);

  private final TaskContext task;
  private final Instant caughtUpAt;
  private final ContainerRegistry registry;
  private final Schedule cycle;
  private final TypedStore<ContainerTimer> timers;
  private final TypedStore<Long> dueOrder;
  private final TypedStore<ContainerState> states;

  ContainerTimers(TaskContext task, ContainerRegistry registry, Schedule cycle) {
    this.task = task;
    this.caughtUpAt = task.now().plus(CATCHING_UP);
    this.registry = registry;
    this.cycle = cycle;
    this.timers = task.store(TIMERS);
    this.dueOrder = task.store(DUE_ORDER);
    this.states = task.store(ContainerRegistry.STATES);
  }

  /**
   * Sets, moves or clears a container's timers. One whose rule is unchanged keeps its time, even if
   * overdue.
   */
  void follow(Monitor monitor) {
    for (TimerKind kind : List.of(TimerKind.SCHEDULE, TimerKind.CYCLE)) {
      String key = keyOf(monitor.container(), kind);
      Optional<Schedule> schedule = scheduleOf(monitor, kind);
      Optional<ContainerTimer> timer = timers.get(key);
      if (!timer.map(ContainerTimer::rule).equals(schedule.map(Schedule::toString))) {
        timer.ifPresent(it -> clear(key, it));
        schedule.ifPresent(it -> set(key, it, false));
      }
    }
    // A table is read at once when it gets an auto check, or that is to read it another way.
    String key = keyOf(monitor.container(), TimerKind.AUTO);
    Optional<ContainerTimer> timer = timers.get(key);
    Optional<String> rule =
        monitor
            .autoCheck()
            .map(
                it ->
                    Keys.of(
                        Keys.series(it.assertion().series()),
                        String.valueOf(monitor.settings().timeColumn()),
                        monitor.settings().timeZone()));
    if (!timer.map(ContainerTimer::rule).equals(rule)) {
      timer.ifPresent(it -> clear(key, it));
      rule.ifPresent(it -> set(key, new ContainerTimer(task.now(), it, false)));
    }
  }

  /** Moves the next reading for a container's {@code auto} check, if it still has one. */
  void readAgainAt(ContainerName container, Instant dueAt) {
    move(container, TimerKind.AUTO, dueAt);
  }

  void move(ContainerName container, TimerKind kind, Instant dueAt) {
    String key = keyOf(container, kind);
    timers
        .get(key)
        .ifPresent(
            timer -> {
              clear(key, timer);
              set(key, new ContainerTimer(dueAt, timer.rule(), false));
            });
  }

  /** Sets, moves or clears the time at which a container's load is missed. */
  void setDeadline(ContainerName container, @Nullable Instant dueAt) {
    String key = keyOf(container, TimerKind.DEADLINE);
    timers.get(key).ifPresent(timer -> clear(key, timer));
    if (dueAt != null) {
      set(key, new ContainerTimer(dueAt, "", false));
    }
  }

  /** Sets, moves or clears the time at which a container is tried again. */
  void retryAfter(ContainerName container, ContainerState state) {
    String key = keyOf(container, TimerKind.RETRY);
    timers.get(key).ifPresent(timer -> clear(key, timer));
    if (state.isInaccessible()) {
      set(key, retryTimer(state, false));
    }
  }

  void clearAll(ContainerName container) {
    timers
        .first(Keys.prefix(container), Integer.MAX_VALUE)
        .forEach(it -> clear(it.key(), it.value()));
  }

  /** Fires a batch of the timers that are due, and returns whether there may be more. */
  boolean fireDue(Consumer<Command> commands) {
    List<TypedStore.Entry<Long>> batch =
        dueOrder.before(Keys.ordered(task.now().toEpochMilli() + 1), BATCH);
    for (TypedStore.Entry<Long> due : batch) {
      List<String> parts = Keys.split(due.key());
      ContainerName container = ContainerName.parse("key", parts.get(1));
      TimerKind kind = TimerKind.ofKey(parts.get(2));
      String key = keyOf(container, kind);
      if (kind == TimerKind.DEADLINE && task.now().isBefore(caughtUpAt)) {
        setDeadline(container, caughtUpAt);
        continue;
      }
      if (!registry.isConfigured(container)) {
        postpone(container, kind);
        continue;
      }
      ContainerTimer timer = timers.get(key).orElseThrow();
      clear(key, timer);
      scheduleOf(registry.monitorOf(container), kind)
          .ifPresent(schedule -> set(key, schedule, true));
      if (kind == TimerKind.RETRY) {
        set(key, retryTimer(registry.stateOf(container), true));
      }
      if (kind == TimerKind.AUTO) {
        set(key, new ContainerTimer(task.now().plus(LONGEST_AUTO_PAUSE), timer.rule(), false));
      }
      if (!timer.waiting()) {
        commands.accept(commandOf(container, kind, timer.dueAt()));
      }
    }
    return batch.size() == BATCH;
  }

  /**
   * Brings back timers that were set while the clock was wrongly far ahead, and sets the retries
   * that are missing, as a backup holds no timers.
   */
  void review() {
    for (TypedStore.Entry<ContainerState> entry : states.nextBatch(REVIEW_BATCH)) {
      ContainerState state = entry.value();
      if (state.isInaccessible()) {
        ContainerName container = ContainerName.parse("key", entry.key());
        Instant latest = task.now().plus(state.retryDelay()).plus(CLOCK_STEP);
        if (timers
            .get(keyOf(container, TimerKind.RETRY))
            .filter(it -> !it.dueAt().isAfter(latest))
            .isEmpty()) {
          retryAfter(container, state);
        }
      }
    }
    for (TypedStore.Entry<ContainerTimer> entry : timers.nextBatch(REVIEW_BATCH)) {
      List<String> parts = Keys.split(entry.key());
      ContainerTimer timer = entry.value();
      if (TimerKind.ofKey(parts.get(1)) == TimerKind.AUTO
          && timer.dueAt().isAfter(task.now().plus(LONGEST_AUTO_PAUSE).plus(CLOCK_STEP))) {
        readAgainAt(ContainerName.parse("key", parts.get(0)), task.now());
      }
      scheduleOf(
              registry.monitorOf(ContainerName.parse("key", parts.get(0))),
              TimerKind.ofKey(parts.get(1)))
          .filter(it -> timer.dueAt().isAfter(it.nextAfter(task.now().plus(CLOCK_STEP))))
          .ifPresent(
              schedule -> {
                clear(entry.key(), timer);
                set(entry.key(), schedule, timer.waiting());
              });
    }
  }

  /** Lets the timer that made this scan, if one did, make another. */
  void onEnded(Command command) {
    Scan scan = command.scan();
    for (TimerKind kind : List.of(TimerKind.RETRY, TimerKind.CYCLE, TimerKind.SCHEDULE)) {
      if (scan.trigger() == kind.trigger()
          && scan.operationId() == null
          && !(command instanceof DueScan)) {
        String key = keyOf(scan.container(), kind);
        timers
            .get(key)
            .ifPresent(
                timer -> timers.put(key, new ContainerTimer(timer.dueAt(), timer.rule(), false)));
      }
    }
  }

  /** Keeps a timer without firing it, so that it resumes when its datastore is configured again. */
  private void postpone(ContainerName container, TimerKind kind) {
    String key = keyOf(container, kind);
    ContainerTimer timer = timers.get(key).orElseThrow();
    clear(key, timer);
    Instant next =
        scheduleOf(registry.monitorOf(container), kind)
            .map(schedule -> schedule.nextAfter(task.now()))
            .orElse(task.now().plus(UNCONFIGURED_PAUSE));
    set(key, new ContainerTimer(next, timer.rule(), timer.waiting()));
  }

  private Command commandOf(ContainerName container, TimerKind kind, Instant dueAt) {
    Scan scan = new Scan(container, kind.trigger(), dueAt.toString(), 1, null);
    return switch (kind) {
      case RETRY -> ValidationCommand.retry(scan, registry.monitorOf(container));
      case CYCLE -> new CycleRequest(scan);
      case AUTO -> DueScan.at(container, dueAt);
      case SCHEDULE, DEADLINE -> new ScanRequest(scan, null, EnumSet.allOf(Category.class));
    };
  }

  private ContainerTimer retryTimer(ContainerState state, boolean waiting) {
    return new ContainerTimer(task.now().plus(state.retryDelay()), "", waiting);
  }

  private Optional<Schedule> scheduleOf(Monitor monitor, TimerKind kind) {
    ContainerSettings settings = monitor.settings();
    if (kind == TimerKind.CYCLE) {
      return Optional.of(cycle)
          .filter(
              it ->
                  !settings.tracked().isEmpty()
                      && registry.kindOf(monitor.container()) != DatastoreKind.PUSH);
    }
    return Optional.ofNullable(settings.schedule())
        .filter(cron -> kind == TimerKind.SCHEDULE)
        .map(cron -> Schedule.parse("schedule", cron, settings.timeZone()));
  }

  private void set(String key, Schedule schedule, boolean waiting) {
    set(key, new ContainerTimer(schedule.nextAfter(task.now()), schedule.toString(), waiting));
  }

  private void set(String key, ContainerTimer timer) {
    timers.put(key, timer);
    dueOrder.put(placeOf(key, timer), timer.dueAt().toEpochMilli());
  }

  private void clear(String key, ContainerTimer timer) {
    timers.delete(key);
    dueOrder.delete(placeOf(key, timer));
  }

  private static String keyOf(ContainerName container, TimerKind kind) {
    return Keys.of(container, kind.key());
  }

  private static String placeOf(String key, ContainerTimer timer) {
    return Keys.of(Keys.ordered(timer.dueAt().toEpochMilli()), key);
  }
}
