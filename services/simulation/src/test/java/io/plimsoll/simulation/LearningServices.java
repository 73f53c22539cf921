package io.plimsoll.simulation;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Category;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.verdicts.Verdict;
import io.plimsoll.evaluator.Evaluator;
import io.plimsoll.inference.Inference;
import io.plimsoll.runtime.settings.Retention;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TopologyDriver;
import io.plimsoll.wire.training.TrainingReply;
import io.plimsoll.wire.training.TrainingRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The evaluator and inference alone, with the records between them carried when a test says. */
final class LearningServices implements AutoCloseable {
  static final LocalDate FIRST = LocalDate.parse("2026-01-05");

  /** Each request that inference was given. */
  final List<TrainingRequest> served = new ArrayList<>();

  TopologyDriver evaluator;
  TopologyDriver inference;
  private final TestClock clock = new TestClock("2026-06-01T00:00:00Z");
  private final Path folder;
  private int started;

  LearningServices(Path folder) {
    this.folder = folder;
    this.evaluator = newEvaluator();
    this.inference = newInference();
  }

  static Check check(long id, Assertion assertion) {
    return new Check(
        new CheckReference(id, new Revision(1), "check-" + id, "dynamicThreshold"),
        Category.METADATA,
        true,
        List.of(),
        null,
        assertion,
        null);
  }

  static Check learned(long id, Series series) {
    return check(id, Assertion.dynamic(series, Sensitivity.DEFAULT));
  }

  static Instant at(int day, int minute) {
    return FIRST.plusDays(day).atStartOfDay(UTC).toInstant().plusSeconds(60L * minute);
  }

  static Measurement measurement(
      Scan scan,
      int day,
      Instant takenAt,
      List<MeasuredValue> values,
      List<Check> checks,
      BusinessCalendar businessCalendar) {
    return new Measurement(
        scan,
        FIRST.plusDays(day),
        Reading.of(takenAt, values),
        true,
        null,
        new Revision(1),
        checks,
        businessCalendar);
  }

  static MeasuredValue groups(Series series, int count, IntToLongFunction rows) {
    List<GroupValue> parts =
        IntStream.range(0, count)
            .mapToObj(it -> new GroupValue("g" + it, Ratio.of(rows.applyAsLong(it))))
            .toList();
    return MeasuredValue.of(series, Ratio.of(count), ValueSource.EXACT)
        .with(new Breakdown(List.of(), parts));
  }

  /** The verdicts that the evaluator gives before it hears from inference again. */
  List<Verdict> send(Measurement measurement) {
    evaluator.send(TOPICS.measurements(), measurement);
    return verdicts();
  }

  /** Sends a measurement and lets all that it causes happen. */
  List<Verdict> judge(Measurement measurement) {
    evaluator.send(TOPICS.measurements(), measurement);
    return settle();
  }

  List<Verdict> settle() {
    boolean busy = true;
    while (busy) {
      busy = exchange();
    }
    return verdicts();
  }

  /** One round trip. Returns whether anything was said. */
  boolean exchange() {
    evaluator.runDeferred();
    List<TrainingRequest> requests = evaluator.read(TOPICS.trainingRequests());
    served.addAll(requests);
    requests.forEach(it -> inference.send(TOPICS.trainingRequests(), it));
    inference.runDeferred();
    List<TrainingReply> replies = inference.read(TOPICS.forecasts());
    replies.forEach(it -> evaluator.send(TOPICS.forecasts(), it));
    assertThat(inference.read(TOPICS.deadLetters())).isEmpty();
    return !requests.isEmpty() || !replies.isEmpty();
  }

  List<Verdict> verdicts() {
    assertThat(evaluator.read(TOPICS.deadLetters())).isEmpty();
    return evaluator.read(TOPICS.results());
  }

  void restartEvaluator(Predicate<String> keepsStore) {
    try (TopologyDriver before = evaluator) {
      evaluator = newEvaluator();
      evaluator.restoreFrom(
          before, before.storedKeys().keySet().stream().filter(keepsStore).toList());
    }
  }

  void restartInference(boolean keepsStores) {
    try (TopologyDriver before = inference) {
      inference = newInference();
      if (keepsStores) {
        inference.restoreFrom(before);
      }
    }
  }

  void pass(Duration time) {
    clock.advance(time);
    evaluator.runPunctuations();
    inference.runPunctuations();
  }

  private TopologyDriver newEvaluator() {
    return TopologyDriver.inMemory(
        "evaluator" + started++,
        Evaluator.serviceTopology(TOPICS, Retention.DEFAULT, Duration.ofMinutes(2), clock),
        clock,
        folder);
  }

  private TopologyDriver newInference() {
    return TopologyDriver.inMemory(
        "inference" + started++, Inference.serviceTopology(TOPICS, clock), clock, folder);
  }

  @Override
  public void close() {
    evaluator.close();
    inference.close();
  }
}
