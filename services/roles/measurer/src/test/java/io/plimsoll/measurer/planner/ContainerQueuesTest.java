package io.plimsoll.measurer.planner;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.checks.Category;
import io.plimsoll.core.commands.AbortRequest;
import io.plimsoll.core.commands.Load;
import io.plimsoll.core.commands.ScanRequest;
import io.plimsoll.core.commands.WorkType;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.rules.FreshnessRule;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.wire.messages.CommandEnvelope;
import io.plimsoll.wire.messages.MeasureRequest;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerQueuesTest extends PlannerFixture {
  @Test
  void loadsThatWaitWithTheSameBusinessDateShareOneReadingThatCountsOnce() {
    send(load(ORDERS, "a", null));
    MeasureRequest first = request();
    send(load(ORDERS, "b", null));
    send(load(ORDERS, "c", null));
    send(
        new Load(
            new Scan(ORDERS, Trigger.LOAD, "d", 1, null),
            clock.instant(),
            LocalDate.parse("2026-01-01"),
            null,
            null,
            false));
    assertThat(requests()).isEmpty();

    answer(first, 1);
    answer(request(), 2);
    answer(request(), 3);

    assertThat(measurements())
        .map(
            it -> it.scan().id() + " " + it.reading().values().get(0).value() + " " + it.recorded())
        .containsExactly("a 1 true", "b 2 false", "c 2 true", "d 3 true");
  }

  @Test
  void anOverdueRequestIsSentAgainAndOnlyItsFirstAnswerCounts() {
    send(load(ORDERS, "a", null));
    MeasureRequest request = request();
    driver.advance(Duration.ofSeconds(9));
    assertThat(requests()).isEmpty();
    driver.advance(Duration.ofSeconds(1));
    assertThat(requests()).containsExactly(request);

    answer(request, 1);
    answer(request, 2);
    send(load(ORDERS, "a", null));

    assertThat(measurements()).hasSize(1);
    assertThat(requests()).isEmpty();
  }

  @Test
  void pastItsDeadlineARequestEndsAsAnError() {
    send(load(ORDERS, "a", null));

    driver.advance(Duration.ofDays(1));

    assertThat(measurements())
        .singleElement()
        .extracting(it -> it.reading().error())
        .asString()
        .contains("deadline");
  }

  @Test
  void theNewerOfACommandsMonitorAndTheStoredOneWins() {
    Monitor older = monitor(PUSHED, Map.of());
    driver.send(
        TOPICS.commands(),
        new CommandEnvelope(load(PUSHED, "a", 5L), monitor(PUSHED, Map.of(), notEmpty())));
    driver.send(TOPICS.monitors(), older);
    driver.send(TOPICS.commands(), new CommandEnvelope(load(PUSHED, "b", 5L), older));

    assertThat(measurements()).map(it -> it.checks().size()).containsExactly(1, 1);
  }

  @ParameterizedTest
  @CsvSource({
    "false, true, false, 1, 1",
    "true, false, false, 1, 0",
    "false, false, false, 0, 0",
    "true, true, true, 0, 0"
  })
  void aLoadRecordsAndJudgesAsItsContainerIsSet(
      boolean tracking, boolean scanOnLoad, boolean backfill, int values, int checks) {
    define(PUSHED, Map.of("volume_tracking", tracking, "scan_on_load", scanOnLoad), notEmpty());

    send(
        new Load(
            new Scan(PUSHED, Trigger.LOAD, "a", 1, null),
            clock.instant(),
            null,
            null,
            5L,
            backfill));

    assertThat(measurements())
        .map(it -> List.of(it.reading().values().size(), it.checks().size()))
        .containsExactly(List.of(values, checks));
  }

  @Test
  void aReportedCountIsJudgedAsOfItsLoadWithoutAQueryAndIsNeverInvented() {
    define(ORDERS, Map.of("count", "reported", "time_zone", "Asia/Tokyo"), notEmpty());
    Instant evening = Instant.parse("2026-03-01T20:00:00Z");

    send(new Load(new Scan(ORDERS, Trigger.LOAD, "a", 1, null), evening, null, null, 5L, false));
    send(load(ORDERS, "b", null));

    List<Measurement> measured = measurements();
    assertThat(requests()).isEmpty();
    assertThat(measured.get(0).moment())
        .isEqualTo(new ReadingTime(evening, LocalDate.parse("2026-03-02")));
    assertThat(measured.get(0).reading().values())
        .containsExactly(MeasuredValue.rowCount(5, ValueSource.REPORTED));
    assertThat(measured.get(1).reading().values()).isEmpty();
    assertThat(measured.get(1).reading().firstError()).get().asString().contains("total_rows");
  }

  @Test
  void withoutAColumnATablesAgeIsThatOfItsLastLoad() {
    define(ORDERS, Map.of("scan_on_load", false), new FreshnessRule(Duration.ofHours(1)));
    send(scan("before", 1));
    send(load(ORDERS, "a", null));
    answer(request(), 0);
    clock.advance(Duration.ofHours(2));
    send(scan("after", 2));

    List<Measurement> measured = measurements();
    assertThat(measured.get(0).reading().firstError())
        .get()
        .asString()
        .contains("set its freshness_column");
    assertThat(measured.get(2).reading().values())
        .containsExactly(
            MeasuredValue.of(
                Series.STALENESS, Ratio.of(BigDecimal.valueOf(7_200_000)), ValueSource.LOAD_EVENT));
  }

  @Test
  void aScanJudgesOnlyItsCategories() {
    define(ORDERS, Map.of(), notEmpty());

    send(
        new ScanRequest(
            new Scan(ORDERS, Trigger.SCAN, "s", 1, 1L), null, Set.of(Category.DATA_INTEGRITY)));
    answer(request(), 5);

    assertThat(measurements()).singleElement().satisfies(it -> assertThat(it.checks()).isEmpty());
  }

  @Test
  void anAbortStopsARunningScanDropsAWaitingOneAndLetsTheLoadBehindThemGo() {
    define(ORDERS, Map.of(), notEmpty());
    send(scan("running", 1));
    MeasureRequest running = request();
    send(scan("waiting", 1));
    send(load(ORDERS, "a", null));
    assertThat(requests()).containsExactly(running.hurried());

    send(new AbortRequest(scan("waiting", 1).scan()));
    send(new AbortRequest(scan("running", 1).scan()));
    List<MeasureRequest> after = requests();
    answer(running, 1);
    answer(after.get(1), 2);

    assertThat(after).map(MeasureRequest::work).containsExactly(WorkType.CANCEL, WorkType.READ);
    assertThat(measurements()).map(it -> it.scan().id()).containsExactly("a");
  }

  private static ScanRequest scan(String id, long operation) {
    return new ScanRequest(
        new Scan(ORDERS, Trigger.SCAN, id, 1, operation), null, Set.of(Category.METADATA));
  }
}
