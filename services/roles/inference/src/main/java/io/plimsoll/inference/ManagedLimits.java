package io.plimsoll.inference;

import static java.time.ZoneOffset.UTC;

import io.micrometer.core.instrument.Timer;
import io.plimsoll.core.anomalies.AnomalyEvent;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.learning.managed.LearnedLimits;
import io.plimsoll.core.learning.managed.ManagedLearner;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.inference.avro.DayState;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.runtime.schedules.Holidays;
import io.plimsoll.runtime.streams.DeferredWork;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.mappings.LearningMapping;
import io.plimsoll.wire.mappings.MeasurementMapping;
import io.plimsoll.wire.mappings.MonitorMapping;
import io.plimsoll.wire.topics.SummaryKey;
import io.plimsoll.wire.topics.Topic;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Learns the limits of AI Managed checks from a copy of each container's UTC days. They are a
 * function of that copy, so an import of 120 days gives what living through them would. A change to
 * the newest days works out only those days' dated limits again.
 */
final class ManagedLimits {
  static final StoreDefinition<DaySummary> DAYS =
      new StoreDefinition<>(
          "days",
          AvroCodecs.singleObject(DayState.class)
              .mapped(
                  day -> new DayState(MeasurementMapping.toAvro(day)),
                  state -> MeasurementMapping.fromAvro(state.getSummary())));
  static final StoreDefinition<Monitor> MONITORS =
      new StoreDefinition<>("monitors", MonitorMapping.CODEC);

  /** Per learner, the epoch day from which a false alarm has widened its margin again. */
  static final StoreDefinition<Long> FALSE_ALARM_DAYS = new StoreDefinition<>("doubts", Codec.LONG);

  /**
   * Containers whose limits are out of date, and the epoch day from which. A batch of summaries is
   * learned from once, not once each.
   */
  static final StoreDefinition<Long> OUTDATED = new StoreDefinition<>("outdated", Codec.LONG);

  static final StoreDefinition<LearnedLimits> PUBLISHED =
      new StoreDefinition<>("published-limits", LearningMapping.CODEC);

  private static final long ALL_DAYS = Long.MIN_VALUE;

  /** How many days one turn reads before the task's other work gets its own. */
  private static final int DAYS_PER_BATCH = 10_000;

  private static final int LEAST_DAYS_OF_CONTAINER = 20;

  private final TaskContext task;
  private final Topic<LearnedLimits> topic;
  private final TypedStore<DaySummary> days;
  private final TypedStore<Monitor> monitors;
  private final TypedStore<Long> falseAlarmDays;
  private final TypedStore<Long> outdated;
  private final TypedStore<LearnedLimits> published;
  private final Timer learning = ServiceMeter.LEARNING.timer("ai_managed");
  private final DeferredWork nextBatch;
  private boolean mayBeOutdated = true;
  private String updatedUpTo = "";
  private int daysRead;

  ManagedLimits(TaskContext task, Topic<LearnedLimits> topic) {
    this.task = task;
    this.topic = topic;
    this.days = task.store(DAYS);
    this.monitors = task.store(MONITORS);
    this.falseAlarmDays = task.store(FALSE_ALARM_DAYS);
    this.outdated = task.store(OUTDATED);
    this.published = task.store(PUBLISHED);
    this.nextBatch = task.deferred(this::update);
  }

  void onSummary(DaySummary summary) {
    if (summary.day().calendar() == Calendar.UTC_DAY && summary.series().isTrackable()) {
      days.put(SummaryKey.of(summary).toString(), summary);
      markOutdated(summary.container(), summary.day().date().toEpochDay());
    }
  }

  void onDayDropped(String key) {
    SummaryKey day = SummaryKey.parse(key);
    if (day.day().calendar() == Calendar.UTC_DAY) {
      days.delete(key);
      markOutdated(day.container(), day.day().date().toEpochDay());
    }
  }

  void onMonitor(Monitor monitor) {
    if (monitor.revision().isAfter(revisionOf(monitor.container()))) {
      monitors.put(monitor.container().toString(), monitor);
      markOutdated(monitor.container(), ALL_DAYS);
    }
  }

  Revision revisionOf(ContainerName container) {
    return monitors.get(container.toString()).map(Monitor::revision).orElse(Revision.NONE);
  }

  void forget(ContainerName container) {
    published.keys(Keys.prefix(container)).forEach(key -> task.publishTombstone(topic, key));
    task.forget(container, DAYS, FALSE_ALARM_DAYS, OUTDATED, PUBLISHED);
  }

  /** A false alarm counts from the newest day in history, so that it too has its place there. */
  void onAnomaly(AnomalyEvent event) {
    if (!event.declaredFalseAlarm()) {
      return;
    }
    ContainerName container = event.anomaly().container();
    long checkId = event.anomaly().latest().check().id();
    for (Check check : monitors.get(container.toString()).map(Monitor::checks).orElse(List.of())) {
      ManagedCheckKind learner = check.learner();
      if (check.id() == checkId && learner != null) {
        days.last(prefixOf(container, learner))
            .ifPresent(
                newest ->
                    falseAlarmDays.put(
                        Keys.of(container, learner.label()),
                        newest.value().day().date().toEpochDay()));
        markOutdated(container, ALL_DAYS);
      }
    }
  }

  /** Takes a turn at the outdated containers, going on from where the last turn ended. */
  void update() {
    daysRead = 0;
    while (mayBeOutdated && daysRead < DAYS_PER_BATCH) {
      Optional<TypedStore.Entry<Long>> next =
          outdated.firstAfter(updatedUpTo).or(() -> outdated.firstAfter(""));
      mayBeOutdated = next.isPresent();
      next.ifPresent(this::update);
    }
    if (mayBeOutdated) {
      nextBatch.schedule();
    }
  }

  private void update(TypedStore.Entry<Long> entry) {
    updatedUpTo = entry.key();
    daysRead += LEAST_DAYS_OF_CONTAINER;
    outdated.delete(entry.key());
    task.attempt(
        "The limits of " + entry.key(),
        () ->
            monitors
                .get(entry.key())
                .ifPresent(it -> learning.record(() -> learn(it, entry.value()))));
  }

  private void markOutdated(ContainerName container, long from) {
    String key = container.toString();
    if (monitors.get(key).filter(monitor -> !monitor.learners().isEmpty()).isPresent()) {
      outdated.put(key, Math.min(from, outdated.get(key).orElse(from)));
      mayBeOutdated = true;
    }
  }

  private void learn(Monitor monitor, long changedFrom) {
    ContainerName container = monitor.container();
    BusinessCalendar businessCalendar =
        Holidays.businessCalendarOf(monitor, LocalDate.ofInstant(task.now(), UTC));
    for (ManagedCheckKind learner : monitor.learners()) {
      String key = Keys.of(container, learner.label());
      String prefix = prefixOf(container, learner);
      LocalDate widenedFrom = LocalDate.ofEpochDay(falseAlarmDays.get(key).orElse(0L));
      ManagedLearner.Days history = from -> daysFrom(prefix, from);
      ManagedLearner managed =
          new ManagedLearner(container, learner, businessCalendar, history, widenedFrom);
      LearnedLimits limits =
          published
              .get(key)
              .filter(before -> changedFrom != ALL_DAYS)
              .map(before -> managed.update(before, LocalDate.ofEpochDay(changedFrom)))
              .orElseGet(managed::learn);
      published.put(key, limits);
      task.publish(topic, limits);
    }
  }

  private Stream<DaySummary> daysFrom(String prefix, @Nullable LocalDate first) {
    return days.ascending(prefix, first == null ? prefix : prefix + first)
        .map(
            entry -> {
              daysRead++;
              return entry.value();
            });
  }

  private static String prefixOf(ContainerName container, ManagedCheckKind learner) {
    return SummaryKey.of(container, learner.series(), new Day(Calendar.UTC_DAY, LocalDate.EPOCH))
        .seriesPrefix();
  }
}
