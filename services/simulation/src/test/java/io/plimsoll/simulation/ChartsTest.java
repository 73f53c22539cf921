package io.plimsoll.simulation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.charts.Chart;
import io.plimsoll.catalog.charts.ChartPeriod;
import io.plimsoll.catalog.charts.ChartRequest;
import io.plimsoll.catalog.verdicts.VerdictView;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.rules.Rule;
import io.plimsoll.core.rules.RuleType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reference's charts, from loads that went through the real topologies. */
class ChartsTest extends SimulationFixture {
  private static final ChartRequest.Span DAYS = new ChartRequest.Span(ChartPeriod.DAY, null);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Absolute Value    | 1 | 900  | 1200 | 900..1200, 900..1200, 900..1200
      Absolute Change   | 1 | 30   | 70   | null..null, 1030..1070, 1130..1170
      Absolute Change   | 2 | 30   | 70   | null..null, null..null, 1030..1070
      Percentage Change | 1 | -0.1 | 0.2  | null..null, 900..1200, 990..1320
      """)
  void theLimitLinesStartFromTheCountOnePeriodEarlier(
      String comparison, int period, String min, String max, String lines) {
    world.advanceTo(at(3, "12:00"));
    importCounts("orders", List.of(1000L, 1100L));
    check(
        "partner/orders",
        "rule: volumetric, properties: {comparison: %s, window_size: %d, min: %s, max: %s}"
            .formatted(comparison, period, min, max));
    push(1050);

    Chart chart = chartOf("orders", DAYS);

    assertThat(limitsOf(chart)).isEqualTo(lines);
    assertThat(chart.points())
        .extracting(point -> point.value() + " " + point.change())
        .containsExactly("1000 null", "1100 100", "1050 -50");
  }

  @Test
  void todayIsStillBeingRecordedUntilItsCountComesAndThenShowsItsAnomaly() {
    world.advanceTo(at(3, "12:00"));
    importCounts("orders", List.of(100L, 150L));
    check(
        "partner/orders",
        "rule: volumetric, properties: {comparison: Absolute Change, min: 30, max: 70}");

    assertThat(last(chartOf("orders", DAYS)))
        .extracting(
            Chart.Point::recording,
            Chart.Point::value,
            it -> it.bounds().min(),
            it -> it.bounds().outcome())
        .containsExactly(true, null, new BigDecimal(180), null);
    assertThat(
            last(chartOf(
                    "orders",
                    new ChartRequest.Span(ChartPeriod.DAY, LocalDate.parse("2026-01-06"))))
                .recording())
        .isFalse();

    push(150);
    push(151);

    assertThat(last(chartOf("orders", DAYS)))
        .extracting(
            Chart.Point::recording,
            Chart.Point::value,
            Chart.Point::anomalies,
            it -> it.bounds().outcome())
        .containsExactly(false, new BigDecimal(151), 1L, "failed");
  }

  @Test
  void aCountThatTheCycleTakesAheadOfTodaysLoadIsNotFlagged() {
    write("orders.csv", "id\n1\n");
    world.apply(
        "containers: [{name: lake/orders.csv, volume_tracking: true, checks: [{name: it, rule: volumetric, properties: {comparison: Absolute Change, min: 1}}]}]");
    world.advanceTo(at(1, "00:30"));
    world.advanceTo(at(2, "00:30"));
    assertThat(last(chartOf("orders.csv", DAYS)))
        .extracting(Chart.Point::change, it -> it.bounds().outcome())
        .containsExactly(BigDecimal.ZERO, null);

    scan();
    assertThat(last(chartOf("orders.csv", DAYS)).bounds().outcome()).isEqualTo("failed");
  }

  @Test
  void eachPointIsTheMostRecentCountOfItsPeriodUpToTheReportDate() {
    world.advanceTo(at(100, "12:00"));
    importCounts("orders", LongStream.rangeClosed(1, 99).boxed().toList());
    Function<ChartPeriod, List<String>> points =
        groupBy ->
            world
                .catalog
                .charts()
                .draw(
                    container("orders"),
                    ChartRequest.tracked(
                        Series.ROW_COUNT,
                        null,
                        new ChartRequest.Span(groupBy, LocalDate.parse("2026-04-02"))))
                .points()
                .stream()
                .map(it -> it.period() + " " + it.value())
                .toList();

    assertThat(points.apply(ChartPeriod.DAY)).hasSize(60).endsWith("2026-04-02 88");
    assertThat(points.apply(ChartPeriod.WEEK)).startsWith("2026-01-05 7").endsWith("2026-03-30 88");
    assertThat(points.apply(ChartPeriod.MONTH))
        .containsExactly("2026-01-01 27", "2026-02-01 55", "2026-03-01 86", "2026-04-01 88");
    assertThat(points.apply(ChartPeriod.QUARTER)).containsExactly("2026-01-01 86", "2026-04-01 88");
    assertThat(points.apply(ChartPeriod.YEAR)).containsExactly("2026-01-01 88");
  }

  @Test
  void aFreshnessBarHasItsStalenessBothItsTimesAndTheMaximumAge() {
    world.advanceTo(at(1, "06:00"));
    writeRows("orders.csv", 1);
    check("lake/orders.csv", "rule: freshness, properties: {value: 2h}");
    world.advanceTo(at(1, "08:30"));
    scan();

    assertThat(last(chartOf("orders.csv", DAYS)))
        .extracting(
            it -> it.value().longValue(),
            it -> it.bounds().max().longValue(),
            Chart.Point::measuredAt,
            Chart.Point::lastModified,
            Chart.Point::anomalies)
        .containsExactly(9_000_000L, 7_200_000L, at(1, "08:30"), at(1, "06:00"), 1L);
  }

  @Test
  void aMetricsChangeIsDrawnFromItsSecondMeasurementAndItsCardKeepsEleven() {
    write("totals.csv", "total\n100\n");
    check(
        "lake/totals.csv",
        "rule: metric, fields: [total], properties: {comparison: Percentage Change, min: -0.2, max: 0.2}");
    assertThat(chartOf("totals.csv", DAYS).points()).isEmpty();
    scan();
    assertThat(chartOf("totals.csv", DAYS).points()).isEmpty();

    for (int total : List.of(101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 200)) {
      world.advanceTo(world.clock.instant().plusSeconds(1));
      write("totals.csv", "total\n" + total + "\n");
      scan();
    }

    Chart chart = chartOf("totals.csv", DAYS);
    assertThat(limitsOf(chart)).isEqualTo("88..132");
    assertThat(last(chart))
        .extracting(it -> it.bounds().outcome(), Chart.Point::anomalies)
        .containsExactly("failed", 0L);
    assertThat(chart.recent())
        .map(it -> it.value() + " " + it.outcome())
        .hasSize(11)
        .startsWith("101 passed")
        .endsWith("200 failed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Absolute Value    | 90   | 115 | 1 | 90..115, 90..115, 90..115 | passed passed failed
      Absolute Change   | -5   | 10  | 0 | 95..110, 105..120         | passed failed
      Percentage Change | -0.1 | 0.5 | 0 | 90..150, 99..165          | passed passed
      """)
  void aMetricsBandIsItsLimitsOrFollowsThePreviousValue(
      String comparison, String min, String max, int pointsAtFirst, String band, String outcomes) {
    write("totals.csv", "total\n100\n");
    check(
        "lake/totals.csv",
        "rule: metric, fields: [total], properties: {comparison: %s, min: %s, max: %s}"
            .formatted(comparison, min, max));
    scan();
    assertThat(chartOf("totals.csv", DAYS).points()).hasSize(pointsAtFirst);

    for (int day : List.of(2, 3)) {
      world.advanceTo(at(day, "06:00"));
      write("totals.csv", day == 2 ? "total\n110\n" : "total\n130\n");
      scan();
    }

    assertThat(limitsOf(chartOf("totals.csv", DAYS))).isEqualTo(band);
    assertThat(chartOf("totals.csv", DAYS).points())
        .map(it -> it.bounds().outcome())
        .containsExactly(outcomes.split(" ", -1));
    assertThat(chartOf("totals.csv", new ChartRequest.Span(ChartPeriod.WEEK, null)).points())
        .map(Chart.Point::value)
        .containsExactly(new BigDecimal(130));
  }

  @Test
  void aFreshnessBarIsTheMostRecentStalenessOfItsPeriod() {
    writeRows("orders.csv", 1);
    check("lake/orders.csv", "rule: freshness, properties: {value: 9d}");
    world.advanceTo(at(2, "05:00"));
    scan();
    writeRows("orders.csv", 1);
    world.advanceTo(at(3, "06:00"));
    scan();

    assertThat(chartOf("orders.csv", new ChartRequest.Span(ChartPeriod.WEEK, null)).points())
        .map(it -> Duration.ofMillis(it.value().longValue()))
        .containsExactly(Duration.ofHours(25));
  }

  @Test
  void theLearnedBandIsTheOneByWhichTheLoadWasJudged() {
    world.advanceTo(at(31, "12:00"));
    importCounts(
        "orders", LongStream.rangeClosed(1, 30).map(day -> 100 * day + day % 3).boxed().toList());
    check("partner/orders", "rule: dynamicThreshold");

    VerdictView.ResultView judged = push(3000).results().get(0);

    Chart chart = chartOf("orders", DAYS);
    assertThat(last(chart).bounds())
        .isEqualTo(
            new Chart.Bounds(judged.min(), judged.max(), null, null, judged.baseline(), "failed"));
    assertThat(chart.points().get(29).bounds().min())
        .isBetween(new BigDecimal(2950), new BigDecimal(3000));
    assertThat(chart.points().get(5).bounds().min()).isNull();
  }

  @Test
  void theSegmentChartShowsEmptySegmentsAndSparesTheOpenOne() {
    world.advanceTo(at(4, "12:00"));
    write("events.csv", "at\n2026-01-05\n2026-01-05\n2026-01-07\n2026-01-07\n2026-01-08\n");
    check(
        "lake/events.csv",
        "rule: timeDistributionSize, fields: [at], properties: {interval_name: Daily, min_size: 2, report_missing: true, skip_open: true}");
    scan();

    assertThat(chartOf("events.csv", DAYS).points())
        .map(it -> it.period() + " " + it.value() + " " + it.bounds().outcome())
        .containsExactly(
            "2026-01-05 2 passed",
            "2026-01-06 0 failed",
            "2026-01-07 2 passed",
            "2026-01-08 1 passed");
  }

  @Test
  void aPreviewFlagsThePastDaysThatItsLimitsWouldHave() {
    world.advanceTo(at(6, "12:00"));
    importCounts("orders", List.of(100L, 150L, 150L, 200L, 400L));
    Rule rule =
        RuleType.parse(
            Simulation.json(
                "{'rule': 'volumetric', 'properties': {'comparison': 'Absolute Change', 'min': 30, 'max': 70}}"));

    Chart chart =
        world.catalog.charts().draw(container("orders"), ChartRequest.preview(rule, DAYS));

    assertThat(chart.points())
        .filteredOn(it -> it.bounds().flags())
        .map(Chart.Point::period)
        .containsExactly("2026-01-07", "2026-01-09");
    assertThat(chart.judged()).isEqualTo(4);
  }

  private void check(String container, String check) {
    world.apply("containers: [{name: %s, checks: [{name: it, %s}]}]".formatted(container, check));
  }

  private VerdictView push(long rows) {
    world.advanceTo(world.clock.instant().plusSeconds(1));
    return world.load(
        "{'datastore': 'partner', 'container': 'orders', 'total_rows': " + rows + "}");
  }

  private void scan() {
    world.operate("{'type': 'scan', 'datastore': 'lake'}");
  }

  private Chart chartOf(String container, ChartRequest.Span span) {
    return world
        .catalog
        .charts()
        .draw(container(container), ChartRequest.of(activeChecks(container).get(0), span));
  }

  private static Chart.Point last(Chart chart) {
    return chart.points().get(chart.points().size() - 1);
  }

  private static String limitsOf(Chart chart) {
    return chart.points().stream()
        .map(it -> it.bounds().min() + ".." + it.bounds().max())
        .collect(joining(", "));
  }
}
