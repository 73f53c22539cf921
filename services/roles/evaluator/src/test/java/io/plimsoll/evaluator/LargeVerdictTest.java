package io.plimsoll.evaluator;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.checks.Comparison;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.columns.Detail;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.verdicts.CheckResult;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.core.verdicts.Verdict;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargeVerdictTest extends EvaluatorFixture {
  private static final Range AT_LEAST_TEN = new Range(BigDecimal.TEN, null);

  @Test
  void nineHundredFailingChecksOfLongGroupsGetAShortenedVerdictThatNamesEachAnomaly() {
    Series series = Series.of(Metric.GROUP_SIZE).groupedBy(List.of("customer"));
    List<GroupValue> groups =
        IntStream.range(0, 100)
            .mapToObj(it -> new GroupValue(it + "顧".repeat(115), Ratio.of(1)))
            .toList();
    MeasuredValue value =
        MeasuredValue.of(series, Ratio.of(100), ValueSource.EXACT)
            .with(
                new Breakdown(List.of(new Breakdown.Tally(AT_LEAST_TEN, 100, groups)), List.of()));
    Assertion assertion = new Assertion(series, Comparison.VALUE, List.of(), null, AT_LEAST_TEN);
    checks = IntStream.rangeClosed(1, 900).mapToObj(id -> check(id, assertion)).toList();

    send(new Scan(ORDERS, Trigger.LOAD, "big", 1, null), Reading.of(at(1, 6), List.of(value)));

    assertThat(driver.read(TOPICS.deadLetters())).isEmpty();
    Verdict verdict = driver.read(TOPICS.results()).get(0);
    assertThat(verdict.blocked()).isTrue();
    assertThat(verdict.results())
        .hasSize(900)
        .allSatisfy(
            result -> {
              assertThat(result.finding().outcome()).isEqualTo(Outcome.FAILED);
              assertThat(result.finding().breaches().count()).isEqualTo(100);
              assertThat(result.finding().message()).contains("100").endsWith("…");
            })
        .map(it -> it.anomaly().id())
        .hasSameElementsAs(
            driver.read(TOPICS.anomalies()).stream().map(it -> it.anomaly().id()).toList());
  }

  @ParameterizedTest
  @CsvSource({"10, 10, true", "300, 10, false", "2000, 0, false"})
  void aVerdictLosesItsTrendsAndThenItsDetailsBeforeAnyWord(
      int results, int details, boolean hasTrends) {
    NavigableMap<LocalDate, Double> past = new TreeMap<>();
    IntStream.range(0, 42).forEach(day -> past.put(LocalDate.EPOCH.plusDays(20_000 + day), 0.1));
    Detail detail =
        new Detail(
            "nulls",
            "coupon",
            "a",
            past.lastKey(),
            true,
            "has NULLs.",
            "x".repeat(100),
            new Detail.Trend(true, 0.4, 0.1, Double.NEGATIVE_INFINITY, 0.2, past));
    Finding finding =
        new Finding(
            Outcome.FAILED,
            null,
            null,
            null,
            null,
            null,
            "y".repeat(200),
            null,
            SqlEvidence.NONE,
            nCopies(10, detail));
    CheckReference check = new CheckReference(1, revision, "auto", "auto");
    Verdict verdict =
        new Verdict(
            new Scan(ORDERS, Trigger.LOAD, "big", 1, null),
            LocalDate.EPOCH,
            Reading.of(START, List.of()),
            START,
            false,
            nCopies(results, new CheckResult(check, true, finding, null)));

    Verdict read = TOPICS.results().decode(TOPICS.results().encode(verdict));

    assertThat(read.results())
        .map(CheckResult::finding)
        .containsOnly(finding.with(nCopies(details, hasTrends ? detail : detail.withoutTrend())));
  }
}
