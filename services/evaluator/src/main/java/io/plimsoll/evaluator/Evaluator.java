package io.plimsoll.evaluator;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.Learner;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.learning.AiManaged;
import io.plimsoll.core.learning.LearnedLimits;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.Unaccounted;
import io.plimsoll.core.verdicts.CheckResult;
import io.plimsoll.core.verdicts.Evaluation;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Verdict;
import io.plimsoll.runtime.metrics.Instrument;
import io.plimsoll.runtime.settings.Retention;
import io.plimsoll.runtime.streams.Blueprint;
import io.plimsoll.runtime.streams.Inventory;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.messages.Reply;
import io.plimsoll.wire.stores.Judged;
import io.plimsoll.wire.stores.StoreCodecs;
import io.plimsoll.wire.topics.Keys;
import io.plimsoll.wire.topics.Topics;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Judges each measurement's checks against the daily windows, then folds it into them. Both stages
 * run in one task, so history and verdict cannot race.
 */
public final class Evaluator {
  private static final StoreDefinition<Judged> JUDGED =
      new StoreDefinition<>("judged-scans", Judged.CODEC);
  private static final StoreDefinition<LearnedLimits> LEARNED =
      new StoreDefinition<>("learned-limits", StoreCodecs.LEARNED_LIMITS);

  private final Task task;
  private final Topics topics;
  private final Retention retention;
  private final Store<Judged> judged;
  private final Store<LearnedLimits> learned;
  private final DailyWindows windows;
  private final Remarks remarks;
  private final Outlooks outlooks;
  private final AnomalyBook anomalies;

  private Evaluator(Task task, Topics topics, Retention retention) {
    this.task = task;
    this.topics = topics;
    this.retention = retention;
    this.judged = task.store(JUDGED);
    this.learned = task.store(LEARNED);
    this.windows = new DailyWindows(task, topics.dailySummaries(), retention.historyDays());
    this.remarks = new Remarks(task);
    this.outlooks = new Outlooks(task, topics.studies());
    this.anomalies = new AnomalyBook(task, topics.anomalies(), remarks);
  }

  public static Blueprint<Evaluator> blueprint(Topics topics, Retention retention, Clock clock) {
    return new Blueprint<>(topics, clock, task -> new Evaluator(task, topics, retention))
        .reads(topics.measurements(), Evaluator::onMeasurement)
        .reads(topics.dryRuns(), Evaluator::onDryRun)
        .reads(topics.monitors(), (evaluator, monitor) -> evaluator.anomalies.onMonitor(monitor))
        .reads(topics.triage(), (evaluator, triage) -> evaluator.anomalies.onTriage(triage))
        .reads(
            topics.learnedLimits(),
            (evaluator, limits) ->
                evaluator.learned.put(topics.learnedLimits().keyOf(limits), limits))
        .reads(topics.outlooks(), (evaluator, outlook) -> evaluator.outlooks.onLearned(outlook))
        .relaysCanaries(Canary.Stage.EVALUATOR, evaluator -> evaluator.task)
        .keeps(
            JUDGED,
            LEARNED,
            DailyWindows.WINDOWS,
            DailyWindows.EARLIER_SAMPLES,
            DailyWindows.DAY_COUNTS,
            DailyWindows.GROUPS)
        .keeps(
            AnomalyBook.ANOMALIES,
            Standings.STORE,
            AnomalyBook.MONITORS,
            Remarks.STORE,
            Outlooks.STORE)
        .writes(
            topics.dailySummaries(),
            topics.results(),
            topics.anomalies(),
            topics.replies(),
            topics.studies())
        .backsUp(Inventory.EVERYTHING)
        .every(Duration.ofSeconds(10), Evaluator::forgetExpired);
  }

  private void onMeasurement(Measurement measurement) {
    Scan scan = measurement.scan();
    if (scan.trigger() == Trigger.BACKFILL) {
      Reading rebuilt = new Rebuilds(windows, retention.historyDays()).record(measurement);
      task.publish(topics.replies(), new Reply.Ended(scan, rebuilt, null));
      return;
    }
    if (scan.trigger() == Trigger.IMPORT) {
      // An imported day always has the same place, so it is replaced however long ago it came.
      measurement
          .reading()
          .values()
          .forEach(value -> windows.retract(scan, value.series(), measurement.moment()));
      record(measurement);
      return;
    }
    String key = Keys.of(scan.container(), scan.identity());
    Optional<Judged> earlier = judged.get(key);
    if (earlier.filter(it -> it.attempt() >= scan.attempt()).isPresent()) {
      return;
    }
    earlier.ifPresent(
        it -> it.recorded().forEach(series -> windows.retract(scan, series, it.moment())));
    History history = historyOf(scan);
    Measurement whole = Unaccounted.addedTo(measurement, history);
    if (scan.trigger().judges()) {
      judge(whole, history);
    }
    if (scan.trigger() == Trigger.REBASELINE) {
      measurement
          .checks()
          .forEach(
              check -> remarks.rebaseline(scan.container(), check.assertion().series(), history));
    }
    judged.put(key, new Judged(scan.attempt(), task.now(), measurement.moment(), record(whole)));
  }

  private History historyOf(Scan scan) {
    return new StoredHistory(scan.container(), windows, remarks);
  }

  private void onDryRun(Measurement measurement) {
    Scan scan = measurement.scan();
    for (Check check : measurement.checks()) {
      Finding finding = Evaluation.judge(check.assertion(), measurement, historyOf(scan));
      task.publish(topics.replies(), new Reply.Ended(scan, measurement.reading(), null, finding));
    }
  }

  private void judge(Measurement measurement, History history) {
    Scan scan = measurement.scan();
    List<CheckResult> results =
        anomalies.follow(
            measurement,
            (check, open) -> {
              Learner learner = check.learner();
              if (learner == null) {
                return Evaluation.judge(
                    check.assertion(),
                    measurement,
                    history,
                    outlooks.of(scan.container(), check.id()));
              }
              LearnedLimits limits =
                  learned.get(Keys.of(scan.container(), learner.label())).orElse(null);
              return AiManaged.judge(check, measurement, history, limits, open);
            });
    Verdict verdict =
        new Verdict(
            scan,
            measurement.businessDate(),
            measurement.reading(),
            task.now(),
            measurement.isQuiet(),
            results);
    task.publish(topics.results(), verdict);
    Instrument.VERDICTS.counter(verdict.outcome().label()).increment();
  }

  private List<Series> record(Measurement measurement) {
    List<MeasuredValue> values = measurement.valuesToRecord();
    values.forEach(value -> windows.record(measurement.scan(), value, measurement.moment()));
    return values.stream().map(MeasuredValue::series).toList();
  }

  private void forgetExpired() {
    Instant horizon = task.now().minus(retention.verdicts());
    judged.sweep(it -> it.judgedAt().isBefore(horizon));
    outlooks.forgetUnused();
    anomalies.forgetArchivedBefore(task.now().minus(retention.anomalies()));
  }
}
