package io.plimsoll.measurer.planner;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.arrivals.Arrivals;
import io.plimsoll.core.arrivals.Expectation;
import io.plimsoll.core.arrivals.Rhythm;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Almanac;
import io.plimsoll.core.scans.Load;
import io.plimsoll.runtime.schedules.Holidays;
import io.plimsoll.runtime.schedules.Schedule;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.stores.StoreCodecs;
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
final class Deadlines {
  /** Of every container, so that a check that is added later has a rhythm at once. */
  static final StoreDefinition<Arrivals> ARRIVALS =
      new StoreDefinition<>("arrivals", StoreCodecs.ARRIVALS);

  private final Task task;
  private final Watchlist watchlist;
  private final Timers timers;
  private final Store<Arrivals> arrivals;

  Deadlines(Task task, Watchlist watchlist, Timers timers) {
    this.task = task;
    this.watchlist = watchlist;
    this.timers = timers;
    this.arrivals = task.store(ARRIVALS);
  }

  /** A load that is awaited stays awaited through any change but one of the check itself. */
  void follow(Monitor before, Monitor after) {
    Expectation expectation = after.expectation().orElse(null);
    Instant dueAt = watchlist.watchOf(after.container()).loadDueAt();
    if (expectation == null) {
      expect(after, null);
    } else if (expectation.cron() == null) {
      expect(after, byRhythm(after, expectation));
    } else {
      boolean sameRuns =
          before.expectation().equals(after.expectation())
              && before.settings().timeZone().equals(after.settings().timeZone());
      Instant met =
          Optional.ofNullable(watchlist.watchOf(after.container()).lastLoadAt())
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
    Arrivals earlier = arrivals.get(key).orElse(Arrivals.NONE);
    arrivals.put(key, earlier.with(load.occurredAt()));
    Monitor monitor = watchlist.monitorOf(load.container());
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
    Monitor monitor = watchlist.monitorOf(container);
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
  private Instant afterLoad(Monitor monitor, Expectation expectation, Arrivals earlier) {
    Instant now = task.now();
    Instant dueAt = watchlist.watchOf(monitor.container()).loadDueAt();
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

  private Instant byCron(Monitor monitor, Expectation expectation, Instant after) {
    Schedule schedule = scheduleOf(monitor, expectation);
    Almanac almanac = almanacOf(monitor);
    Instant run = schedule.nextAfter(after);
    for (Optional<Instant> end = almanac.endOfQuietAt(run);
        end.isPresent();
        end = almanac.endOfQuietAt(run)) {
      run = schedule.nextAfter(end.get().minusMillis(1));
    }
    return run.plus(graceOf(expectation));
  }

  private @Nullable Instant byRhythm(Monitor monitor, Expectation expectation) {
    return new Rhythm(
            arrivals.get(monitor.container().toString()).orElse(Arrivals.NONE), almanacOf(monitor))
        .deadline(expectation.grace())
        .orElse(null);
  }

  private void expect(Monitor monitor, @Nullable Instant dueAt) {
    ContainerName container = monitor.container();
    if (!Objects.equals(dueAt, watchlist.watchOf(container).loadDueAt())) {
      watchlist.update(container, watch -> watch.expectingLoadBy(dueAt));
      timers.setDeadline(container, dueAt);
    }
  }

  private Almanac almanacOf(Monitor monitor) {
    return Holidays.almanacOf(monitor, LocalDate.ofInstant(task.now(), UTC));
  }

  private static Schedule scheduleOf(Monitor monitor, Expectation expectation) {
    return Schedule.parse(
        "cron", requireNonNull(expectation.cron()), monitor.settings().timeZone());
  }

  private static Duration graceOf(Expectation expectation) {
    return requireNonNullElse(expectation.grace(), Expectation.GRACE_OF_A_CRON);
  }
}
