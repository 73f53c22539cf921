package io.plimsoll.inference;

import static java.time.ZoneOffset.UTC;

import io.micrometer.core.instrument.Timer;
import io.plimsoll.core.anomalies.AnomalyEvent;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.Learner;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.learning.LearnedLimits;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.runtime.metrics.Instrument;
import io.plimsoll.runtime.schedules.Holidays;
import io.plimsoll.runtime.streams.Blueprint;
import io.plimsoll.runtime.streams.Inventory;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.messages.LearnedOutlook;
import io.plimsoll.wire.messages.StudyRequest;
import io.plimsoll.wire.stores.StoreCodecs;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.SummaryKey;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Runs the learners. For the adaptive one, each study holds all that it needs.
 *
 * <p>For AI Managed checks it keeps a copy of each container's UTC days, and learns from them anew
 * whenever they change. Limits are a function of that copy and carry nothing over from earlier
 * limits, so an import of 120 days gives what living through them would.
 */
public final class Inference {
  private static final StoreDefinition<DaySummary> DAYS =
      new StoreDefinition<>("days", StoreCodecs.DAY_SUMMARY);
  private static final StoreDefinition<Monitor> MONITORS =
      new StoreDefinition<>("monitors", StoreCodecs.MONITOR);

  /** Per learner, the epoch day from which a false alarm has widened its margin again. */
  private static final StoreDefinition<Long> DOUBTS = new StoreDefinition<>("doubts", Codec.LONG);

  /**
   * Containers whose limits are out of date. A batch of summaries is learned from once, not once
   * each.
   */
  private static final StoreDefinition<Long> OUTDATED =
      new StoreDefinition<>("outdated", Codec.LONG);

  private static final int CONTAINERS_PER_TURN = 500;

  private final Task task;
  private final Topics topics;
  private final Store<DaySummary> days;
  private final Store<Monitor> monitors;
  private final Store<Long> doubts;
  private final Store<Long> outdated;
  private final Timer studying = Instrument.LEARNING.timer("dynamic_threshold");
  private final Timer learning = Instrument.LEARNING.timer("ai_managed");
  private boolean mayBeOutdated = true;

  private Inference(Task task, Topics topics) {
    this.task = task;
    this.topics = topics;
    this.days = task.store(DAYS);
    this.monitors = task.store(MONITORS);
    this.doubts = task.store(DOUBTS);
    this.outdated = task.store(OUTDATED);
  }

  public static Blueprint<Inference> blueprint(Topics topics, Clock clock) {
    return new Blueprint<>(topics, clock, task -> new Inference(task, topics))
        .reads(topics.dailySummaries(), Inference::onSummary, Inference::onDayDropped)
        .reads(topics.monitors(), Inference::onMonitor)
        .reads(topics.anomalies(), Inference::onAnomaly)
        .reads(topics.studies(), Inference::onStudy)
        .relaysCanaries(Canary.Stage.INFERENCE, inference -> inference.task)
        .keeps(DAYS, MONITORS, DOUBTS, OUTDATED)
        .backsUp(Inventory.of(DAYS, DOUBTS))
        .writes(topics.learnedLimits(), topics.outlooks())
        .every(Duration.ofSeconds(1), Inference::relearn);
  }

  private void onStudy(StudyRequest request) {
    studying.record(
        () -> task.publish(topics.outlooks(), LearnedOutlook.answering(request, task.now())));
  }

  private void onSummary(DaySummary summary) {
    if (summary.day().calendar() == Calendar.UTC_DAY && summary.series().isTrackable()) {
      days.put(SummaryKey.of(summary).toString(), summary);
      markOutdated(summary.container());
    }
  }

  private void onDayDropped(String key) {
    SummaryKey day = SummaryKey.parse(key);
    if (day.day().calendar() == Calendar.UTC_DAY) {
      days.delete(key);
      markOutdated(day.container());
    }
  }

  private void onMonitor(Monitor monitor) {
    String key = monitor.container().toString();
    if (monitors
        .get(key)
        .filter(known -> !monitor.revision().isAfter(known.revision()))
        .isEmpty()) {
      monitors.put(key, monitor);
      markOutdated(monitor.container());
    }
  }

  /** A false alarm counts from the newest day in history, so that it too has its place there. */
  private void onAnomaly(AnomalyEvent event) {
    if (!event.declaredFalseAlarm()) {
      return;
    }
    ContainerName container = event.anomaly().container();
    long checkId = event.anomaly().latest().check().id();
    for (Check check : monitors.get(container.toString()).map(Monitor::checks).orElse(List.of())) {
      Learner learner = check.learner();
      if (check.id() == checkId && learner != null) {
        days.last(prefixOf(container, learner))
            .ifPresent(
                newest ->
                    doubts.put(
                        Keys.of(container, learner.label()),
                        newest.value().day().date().toEpochDay()));
        markOutdated(container);
      }
    }
  }

  private void markOutdated(ContainerName container) {
    if (monitors
        .get(container.toString())
        .filter(monitor -> !monitor.learners().isEmpty())
        .isPresent()) {
      outdated.put(container.toString(), task.now().toEpochMilli());
      mayBeOutdated = true;
    }
  }

  private void relearn() {
    if (!mayBeOutdated) {
      return;
    }
    List<Store.Entry<Long>> batch = outdated.first(CONTAINERS_PER_TURN);
    mayBeOutdated = batch.size() == CONTAINERS_PER_TURN;
    for (Store.Entry<Long> entry : batch) {
      outdated.delete(entry.key());
      monitors.get(entry.key()).ifPresent(monitor -> learning.record(() -> learn(monitor)));
    }
  }

  private void learn(Monitor monitor) {
    ContainerName container = monitor.container();
    Map<String, NavigableMap<LocalDate, DaySummary>> histories = new HashMap<>();
    for (Learner learner : monitor.learners()) {
      NavigableMap<LocalDate, DaySummary> history =
          histories.computeIfAbsent(prefixOf(container, learner), this::history);
      LocalDate doubtedFrom =
          LocalDate.ofEpochDay(doubts.get(Keys.of(container, learner.label())).orElse(0L));
      task.publish(
          topics.learnedLimits(),
          LearnedLimits.learn(
              container,
              learner,
              Holidays.almanacOf(monitor, LocalDate.ofInstant(task.now(), UTC)),
              history,
              doubtedFrom));
    }
  }

  private NavigableMap<LocalDate, DaySummary> history(String prefix) {
    NavigableMap<LocalDate, DaySummary> history = new TreeMap<>();
    days.first(prefix, Integer.MAX_VALUE)
        .forEach(entry -> history.put(entry.value().day().date(), entry.value()));
    return history;
  }

  private static String prefixOf(ContainerName container, Learner learner) {
    return SummaryKey.of(container, learner.series(), new Day(Calendar.UTC_DAY, LocalDate.EPOCH))
        .seriesPrefix();
  }
}
