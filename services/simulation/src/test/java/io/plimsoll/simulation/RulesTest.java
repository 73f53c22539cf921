package io.plimsoll.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.apply.Apply;
import io.plimsoll.catalog.database.VisibleDatastores;
import io.plimsoll.catalog.history.SummaryRows;
import io.plimsoll.catalog.verdicts.VerdictView;
import io.plimsoll.core.history.Series;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules that read rows, through all the services. */
class RulesTest extends SimulationFixture {
  private static final String DATED =
      "{name: dated, rule: compare, filter: \"dt = '${business_date:yyyyMMdd}'\", properties: {metric: row_count, fail: {min: 2}}}";

  @Test
  void aMetricIsComparedWithThePreviousScanEvenAFailedOne() {
    write("t.csv", "name,n\nsales,100\n");
    checks(
        "{rule: metric, fields: [n], filter: \"name = 'sales'\", name: m, properties: {comparison: Percentage Change, min: -0.2, max: 0.2}}");

    assertThat(
            Stream.of("100", "10", "100", "", "100")
                .map(n -> load("name,n\nsales," + n + "\nother,5\n", "").outcome()))
        .containsExactly("not_asserted", "failed", "failed", "not_asserted", "passed");
    assertThat(anomalies())
        .map(it -> it.type() + " " + it.occurrences() + " " + it.status())
        .containsExactly("record 2 Resolved");
  }

  @Test
  void aWarningEscalatesAndResolvesUnderOneAnomaly() {
    world.apply(
        "containers: [{name: partner/t, checks: [{name: c, rule: compare, properties: {metric: row_count, warn: {min: 100}, fail: {min: 50}}}]}]");

    assertThat(
            Stream.of("a 80", "a 80", "b 80", "c 40", "d 40", "e 120")
                .map(
                    it ->
                        world
                            .load(
                                "{'datastore': 'partner', 'container': 't', 'load_id': '%s', 'total_rows': %s}"
                                    .formatted(it.charAt(0), it.substring(2)))
                            .outcome()))
        .containsExactly("warned", "warned", "warned", "failed", "failed", "passed");
    assertThat(anomalies()).hasSize(1);
    assertThat(world.catalog.anomalies().events(anomalies().get(0).id(), ALL).items())
        .map(AnomalyView.Event::change)
        .containsExactly("opened", "recurred", "escalated", "recurred", "resolved");
  }

  @Test
  void aCheckThatErrorsSpoilsNoOtherAndABlockingOneBlocks() {
    write("t.csv", "word,gone\nx,1\n");
    checks(
        "{name: rows, rule: compare, properties: {metric: row_count, fail: {min: 1}}}",
        "{name: mean, rule: compare, fields: [word], properties: {metric: avg, fail: {min: 1}}}",
        "{name: nulls, template: no-nulls, fields: [gone], blocking: true}");

    VerdictView verdict = load("word\nx\n", "");

    assertThat(verdict.results())
        .map(VerdictView.ResultView::outcome)
        .containsExactly("passed", "error", "error");
    assertThat(verdict.results().get(1).message()).contains("word");
    assertThat(verdict.results().get(2).message()).contains("gone");
    assertThat(verdict.blocked()).isTrue();
    assertThat(days("t.csv", Series.ROW_COUNT)).hasSize(1);
  }

  @Test
  void aDatedCheckHasAnAnomalyForEachDateAndABackfillJudgesOnlyIt() {
    String rows = "dt\n20260101\n20260102\n";
    write("t.csv", rows);
    checks(DATED, "{name: whole, template: table-not-empty}");
    load(rows, ", 'business_date': '2026-01-01'");
    load(rows, ", 'business_date': '2026-01-02'");

    VerdictView backfill =
        load(rows + "20260101\n", ", 'business_date': '2026-01-01', 'backfill': true");

    assertThat(backfill.results())
        .map(it -> it.check() + " " + it.outcome())
        .containsExactly("dated passed");
    assertThat(anomalies())
        .map(it -> it.businessDate() + " " + it.status())
        .containsExactlyInAnyOrder("2026-01-01 Resolved", "2026-01-02 Active");
    assertThat(days("t.csv", Series.ROW_COUNT)).map(SummaryRows.DayView::count).containsExactly(2L);
  }

  @Test
  void aGroupIsComparedWithItsLastRunOfTheDayBefore() {
    write("t.csv", "shop\na\n");
    checks(
        "{name: shops, rule: compare, properties: {metric: row_count, group_by: shop, baselines: [1d], red: 0.1}}");
    load("shop\na\n", "");
    world.advanceTo(at(1, "07:00"));
    load("shop\na\nb\nb\n", "");
    world.advanceTo(at(2, "07:00"));

    VerdictView.ResultView result = load("shop\na\nb\n", "").results().get(0);

    assertThat(result.breaches().listed())
        .map(it -> it.baseline() + " to " + it.observed())
        .containsExactly("2 to 1");
    assertThat(anomalies().get(0).breaches()).isEqualTo(result.breaches());
  }

  @Test
  void aDryRunReadsHistoryButRecordsAndRaisesNothing() {
    write("t.csv", "id\n1\n");
    checks("{name: whole, template: table-not-empty}");
    load("id\n1\n", "");
    world.advanceTo(at(2, "07:00"));
    write("t.csv", "id\n1\n2\n");
    String check =
        "{'container_id': %d, 'template': 'row-count-1d-volatility', 'properties': {'red': 0.1}}"
            .formatted(container("t.csv").id());

    VerdictView.ResultView result =
        world.request(
            () ->
                world
                    .catalog
                    .dryRuns()
                    .run(Simulation.json(check), Duration.ofMinutes(1), Caller.ADMIN));

    assertThat(result.outcome()).isEqualTo("failed");
    assertThat(result.message()).contains("(1 to 2)");
    assertThat(anomalies()).isEmpty();
    assertThat(days("t.csv", Series.ROW_COUNT)).hasSize(1);
    assertThat(activeChecks("t.csv")).hasSize(1);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      template: no-nulls, fields: [emial]                                  | fields             | emial
      template: table-not-empty, filter: emial = 1                         | filter             | emial
      template: table-not-empty, filter: id >                              | filter             | t.csv
      template: regex-format, fields: [email], properties: {pattern: '('}  | properties.pattern | t.csv
      """)
  void aMiswrittenCheckIsNamedWhenItIsSaved(String check, String field, String cause) {
    write("t.csv", "id,email\n1,a\n");

    assertThatThrownBy(() -> checks("{name: c, " + check + "}"))
        .hasMessageContainingAll(field, cause);
    assertThat(world.catalog.containers().list(VisibleDatastores.ALL, null, null, ALL).items())
        .isEmpty();
  }

  @Test
  void aCheckOfAFileThatIsNotThereYetIsSavedWithAWarning() {
    assertThat(checks("{name: c, template: no-nulls, fields: [id]}").warnings())
        .anyMatch(it -> it.contains("could not be tried"));
    assertThat(activeChecks("t.csv")).hasSize(1);
  }

  private Apply.Report checks(String... checks) {
    return world.apply(
        "containers: [{name: lake/t.csv, checks: [%s]}]".formatted(String.join(", ", checks)));
  }

  private VerdictView load(String text, String more) {
    world.advanceTo(world.clock.instant().plusSeconds(1));
    write("t.csv", text);
    return world.load("{'datastore': 'lake', 'container': 't.csv'" + more + "}");
  }
}
