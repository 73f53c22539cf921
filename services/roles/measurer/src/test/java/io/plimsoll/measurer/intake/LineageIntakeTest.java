package io.plimsoll.measurer.intake;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.core.commands.Load;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.measurer.messages.RunEnd;
import io.plimsoll.measurer.planner.Planner;
import io.plimsoll.runtime.schedules.Schedule;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TopologyDriver;
import io.plimsoll.wire.messages.Dataset;
import io.plimsoll.wire.messages.DeadLetterRecord;
import io.plimsoll.wire.messages.LineageEvent;
import io.plimsoll.wire.messages.UnmappedRun;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineageIntakeTest {
  private static final String ORDERS =
      "{'namespace': 'postgres://db.example.com', 'name': 'shop.public.orders'}";
  private static final String FILE = "{'namespace': 'file', 'name': '/data/lake/orders'}";
  private static final String FOREIGN =
      "{'namespace': 'oracle://etl:p@ss@erp:1521', 'name': 'erp.stock'}";

  private static final KnownDatastores DATASTORES =
      DatasetMapTest.SETTINGS.known().ignoring(Map.of("warehouse", List.of("*.truncate", "dbt/*")));
  private static final String OUTPUTS = "'outputs': [%s, %s]".formatted(ORDERS, FILE);

  private final TestClock clock = new TestClock("2026-03-04T06:00:00Z");
  private TopologyDriver driver;
  private TopologyDriver planner;
  @TempDir Path state;

  @BeforeEach
  void start() {
    driver =
        new TopologyDriver(
            "intake",
            LoadIntake.serviceTopology(
                TOPICS, DATASTORES, new DatasetMap(DatasetMapTest.SETTINGS), clock),
            clock,
            state);
    planner = newPlanner("planner");
  }

  @AfterEach
  void stop() {
    driver.close();
    planner.close();
  }

  @Test
  void aCompletedRunIsOneLoadOfEachOutputUnderTheRunsIdAndWithoutItsCounts() {
    String counted =
        ORDERS.replace(
            "}", ", 'outputFacets': {'outputStatistics': {'rowCount': 7, 'size': NaN}}}");

    send("'eventType': 'COMPLETE', 'outputs': [%s, %s, %s]".formatted(counted, FILE, ORDERS));

    assertThat(loads())
        .extracting(
            it -> it.container().toString(),
            it -> it.scan().id(),
            Load::rowsWritten,
            Load::totalRows)
        .containsExactly(
            tuple("warehouse/public.orders", "run-1", null, null),
            tuple("lake/orders", "run-1", null, null));
    assertThat(driver.read(TOPICS.unmappedRuns())).isEmpty();
  }

  @Test
  void otherEventsTellOfEdgesButAreNoLoad() {
    for (String type : List.of("'START'", "'FAIL'", "null")) {
      send(
          "'eventType': %s, 'inputs': [%s, %s, %s], 'outputs': [%3$s]"
              .formatted(type, FILE, ORDERS, FOREIGN));
    }
    sendWhole("{'dataset': " + ORDERS + "}");

    assertThat(loads()).isEmpty();
    assertThat(driver.read(TOPICS.deadLetters())).isEmpty();
    assertThat(driver.read(TOPICS.lineageEdges()))
        .map(it -> it.inputs() + " " + it.job() + " " + it.output())
        .hasSize(3)
        .containsOnly("[lake/orders] airflow/shop.load warehouse/public.orders");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DROP", "TRUNCATE", "ALTER", "RENAME"})
  void aTableThatWasOnlyRedefinedOrEmptiedWasNotLoaded(String statement) {
    Function<String, String> change =
        ", 'facets': {'lifecycleStateChange': {'lifecycleStateChange': '%s'}}}"::formatted;

    send(
        "'eventType': 'COMPLETE', 'outputs': [%s, %s]"
            .formatted(
                ORDERS.replace("}", change.apply(statement)),
                FILE.replace("}", change.apply("OVERWRITE"))));

    assertThat(loads()).map(it -> it.container().toString()).containsExactly("lake/orders");
  }

  @ParameterizedTest
  @ValueSource(strings = {"FAIL", "ABORT"})
  void aRunThatFailedIsNoLoadWhenItCompletesEvenAfterARestart(String failure) {
    send("'eventType': '%s'".formatted(failure));
    assertThat(loads()).isEmpty();
    restartPlanner();

    send("'eventType': 'COMPLETE', " + OUTPUTS);
    assertThat(loads()).isEmpty();

    sendWhole(event("airflow", "shop.load", "run-2", "COMPLETE"));
    sendWhole(event("airflow", "shop.other", "run-1", "COMPLETE"));
    assertThat(loads())
        .map(it -> it.scan().id())
        .containsExactly("run-2", "run-2", "run-1", "run-1");
  }

  @Test
  void aRunsEventsMeetOnOnePartitionEvenIfItsJobIsRenamedBetweenThem() {
    String run = "0195f1c2-7a52-7c3e-9a41-3d0c5a8e6b17";
    sendWhole(event("spark", "app.insert", run, "FAIL"));
    sendWhole(event("spark", "app.insert.orders", run, "COMPLETE"));

    assertThat(driver.readRaw(TOPICS.runEnds().name())).map(it -> it.key).containsExactly(run, run);
  }

  @Test
  void onlyAKeyThatOutlastsTheJobsNameKeepsARunsEventsInOrder() {
    String run = "0195f1c2-7a52-7c3e-9a41-3d0c5a8e6b17";
    for (String text :
        List.of(event("spark", "a", run, "FAIL"), event("spark", "a.b", run, "COMPLETE"))) {
      LineageEvent event = TOPICS.openLineage().decode(text.replace('\'', '"').getBytes(UTF_8));
      assertThat(TOPICS.openLineage().keyOf(event)).isEqualTo(run);
      sendWhole(run, text);
      sendWhole(event.job(), text);
    }

    assertThat(driver.read(RunEnd.topicOf(TOPICS)))
        .map(RunEnd::inOrder)
        .containsExactly(true, false, true, false);
  }

  @Test
  void aCompletionWithoutAKeyWaitsForAFailureThatItMayHaveOvertakenEvenAcrossARestart() {
    sendWhole(null, event("spark", "app", "failed", "COMPLETE"));
    sendWhole(null, event("spark", "app", "good", "COMPLETE"));
    assertThat(loads()).isEmpty();
    clock.advance(Duration.ofHours(1));
    restartPlanner();
    planner.advance(Duration.ofSeconds(4));
    sendWhole(null, event("spark", "app", "failed", "FAIL"));
    assertThat(loads()).isEmpty();

    planner.advance(Duration.ofSeconds(1));

    assertThat(loads()).map(it -> it.scan().id()).containsExactly("good", "good");
    assertThat(planner.storedKeys().get("waiting-runs")).isEmpty();
    planner.advance(Duration.ofDays(91));
    assertThat(planner.storedKeys().get("failed-runs")).isEmpty();
  }

  @Test
  void aSenderThatIsLimitedToSomeDatastoresCannotFailARunForAnother() {
    send("'eventType': 'FAIL', 'plimsoll_datastores': ['lake']");
    send("'eventType': 'COMPLETE', " + OUTPUTS);

    assertThat(loads())
        .map(Load::container)
        .map(ContainerName::datastore)
        .containsExactly("warehouse");
  }

  @ParameterizedTest
  @CsvSource({
    "DBT, TEST, shop.orders.test, 0",
    "DBT, MODEL, shop.orders, 2",
    "SPARK, SQL_JOB, app.command_result, 0",
    "SPARK, SQL_JOB, app.command_result.default_orders, 0",
    "SPARK, SQL_JOB, app.atomic_create_table_as_select.default_orders, 2",
    "AIRFLOW, TASK, shop.command_result, 2"
  })
  void aTestAndSparksRepeatOfACommandWriteNothing(
      String integration, String type, String job, int loads) {
    sendWhole(
        """
        {'eventType': 'COMPLETE', 'run': {'runId': 'run-1'}, 'outputs': [%s, %s, %s],
         'job': {'namespace': 'etl', 'name': '%s', 'facets': {'jobType': {'integration': '%s', 'jobType': '%s'}}}}
        """
            .formatted(ORDERS, FILE, FOREIGN, job, integration, type));

    assertThat(loads()).hasSize(loads);
    assertThat(driver.read(TOPICS.unmappedRuns())).hasSize(loads / 2);
  }

  @ParameterizedTest
  @CsvSource({"airflow, shop.truncate", "dbt, shop.orders"})
  void aJobThatADatastoreIgnoresStillLoadsTheOthersAndIsNotUnmapped(String namespace, String job) {
    sendWhole(event(namespace, job, "run-1", "COMPLETE"));

    assertThat(loads()).map(it -> it.container().toString()).containsExactly("lake/orders");
    assertThat(driver.read(TOPICS.unmappedRuns())).isEmpty();
  }

  @Test
  void anEventWithoutInputsLeavesTheEdgesAlone() {
    send("'eventType': 'COMPLETE', 'inputs': [], 'outputs': [" + ORDERS + "]");

    assertThat(driver.read(TOPICS.lineageEdges())).isEmpty();
  }

  @Test
  void whatMapsToNothingIsReportedWithoutItsAccountAndAJobWithNoOutputIsNot() {
    send("'eventType': 'COMPLETE', 'outputs': [%s, %s]".formatted(FOREIGN, ORDERS));
    send("'eventType': 'COMPLETE'");

    assertThat(loads()).hasSize(1);
    assertThat(driver.read(TOPICS.deadLetters())).isEmpty();
    assertThat(driver.read(TOPICS.unmappedRuns()))
        .map(UnmappedRun::outputs)
        .containsExactly(List.of(new Dataset("oracle://erp:1521", "erp.stock")));
  }

  @Test
  void aSenderThatIsLimitedToSomeDatastoresLoadsNoOther() {
    send(
        "'eventType': 'COMPLETE', 'plimsoll_datastores': ['lake'], 'outputs': [%s, %s]"
            .formatted(FILE, ORDERS));

    assertThat(loads()).map(it -> it.container().toString()).containsExactly("lake/orders");
  }

  @Test
  void aTimeThatLiesAheadOrCannotBeReadLosesNoLoad() {
    for (String time :
        List.of(
            "2026-03-04T14:00:00.123456+09:00", "2062-03-04T06:00:00Z", "2026-03-04T05:00:00")) {
      send("'eventType': 'COMPLETE', 'eventTime': '%s', 'outputs': [%s]".formatted(time, ORDERS));
    }

    assertThat(loads())
        .map(Load::occurredAt)
        .containsExactly(
            Instant.parse("2026-03-04T05:00:00.123Z"), clock.instant(), clock.instant());
  }

  @Test
  void whatIsNoEventIsADeadLetterThatNamesItsField() {
    sendWhole("{'eventType': 'COMPLETE'}");
    sendWhole("{'eventType': 'COMPLETE', 'job': {'namespace': 'a', 'name': 'b'}, 'run': {}}");
    send("'outputs': [{'namespace': 'file'}]");
    sendWhole("[]");

    assertThat(driver.read(TOPICS.deadLetters()))
        .map(DeadLetterRecord::field)
        .containsExactly("job", "run.runId", "outputs[0].name", null);
  }

  private List<Load> loads() {
    driver.read(RunEnd.topicOf(TOPICS)).forEach(end -> planner.send(RunEnd.topicOf(TOPICS), end));
    return planner.read(TOPICS.unroutedLoads()).stream().map(it -> (Load) it.command()).toList();
  }

  private TopologyDriver newPlanner(String name) {
    Planner.Rules rules =
        new Planner.Rules(
            DATASTORES,
            Schedule.parse("cycle", "30 * * * *", UTC),
            Duration.ofDays(1),
            Duration.ofDays(90));
    return TopologyDriver.inMemory(
        name, Planner.serviceTopology(TOPICS, rules, clock), clock, state);
  }

  private void restartPlanner() {
    try (TopologyDriver crashed = planner) {
      planner = newPlanner("restarted");
      planner.restoreFrom(crashed);
    }
  }

  private static String event(String namespace, String job, String run, String type) {
    return "{'job': {'namespace': '%s', 'name': '%s'}, 'run': {'runId': '%s'}, 'eventType': '%s', %s}"
        .formatted(namespace, job, run, type, OUTPUTS);
  }

  private void send(String more) {
    sendWhole(
        "{'job': {'namespace': 'airflow', 'name': 'shop.load'}, 'run': {'runId': 'run-1'}, "
            + more
            + "}");
  }

  private void sendWhole(String event) {
    sendWhole("run:airflow/shop", event);
  }

  private void sendWhole(String key, String event) {
    driver.send(TOPICS.openLineage().name(), key, event.replace('\'', '"').getBytes(UTF_8));
  }
}
