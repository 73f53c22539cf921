package io.plimsoll.acceptance.cluster;

import static java.time.ZoneOffset.UTC;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** What must become of one container's loads, worked out with no fault and no Kafka. */
final class ExpectedVerdicts {
  private record Day(long sum, long count) {
    Day plus(Day other) {
      return new Day(sum + other.sum, count + other.count);
    }

    BigDecimal average() {
      return BigDecimal.valueOf(sum).divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
    }
  }

  private final List<String> verdicts = new ArrayList<>();
  private final Map<LocalDate, Day> days = new TreeMap<>();
  private final Set<Instant> readings = new HashSet<>();
  private final List<String> steps = new ArrayList<>();
  private final List<String> anomalies = new ArrayList<>();
  private final List<String> notices = new ArrayList<>();
  private int occurrences;

  /**
   * Follows every load.
   *
   * @param readAt when a table was read for a load. Loads may share a reading, which counts once.
   */
  ExpectedVerdicts(SeededContainer source, Function<SeededContainer.Load, Instant> readAt) {
    for (SeededContainer.Load load : source.loads()) {
      judge(load, source.isTable() ? readAt.apply(load) : load.at());
      followAnomaly(load);
    }
  }

  /** With every step of every anomaly. */
  ContainerOutcome onKafka() {
    return new ContainerOutcome(verdicts, dayLines(), steps);
  }

  /** With each anomaly as it stands at the end. */
  ContainerOutcome inCatalog() {
    return new ContainerOutcome(verdicts, dayLines(), anomalies);
  }

  List<String> notices() {
    return notices.stream().sorted().toList();
  }

  private void judge(SeededContainer.Load load, Instant at) {
    LocalDate today = LocalDate.ofInstant(at, UTC);
    Day yesterday = days.get(today.minusDays(1));
    verdicts.add(
        ContainerOutcome.verdict(
            load.id(), load.fails(), load.rows(), yesterday == null ? null : yesterday.average()));
    if (readings.add(at)) {
      days.merge(today, new Day(load.rows(), 1), Day::plus);
    }
  }

  private void followAnomaly(SeededContainer.Load load) {
    if (load.fails()) {
      if (occurrences == 0) {
        anomalies.add("");
        notices.add(anomalies.size() + " opened");
      }
      occurrences++;
      step(true, occurrences);
    } else if (occurrences > 0) {
      step(false, occurrences + 1);
      notices.add(anomalies.size() + " resolved");
      occurrences = 0;
    }
  }

  private void step(boolean open, int version) {
    String state = ContainerOutcome.anomaly(anomalies.size(), open, occurrences, version);
    steps.add(state);
    anomalies.set(anomalies.size() - 1, state);
  }

  private List<String> dayLines() {
    return days.entrySet().stream()
        .map(it -> ContainerOutcome.day(it.getKey(), it.getValue().sum, it.getValue().count))
        .toList();
  }
}
