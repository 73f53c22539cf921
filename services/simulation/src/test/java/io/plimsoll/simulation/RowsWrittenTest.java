package io.plimsoll.simulation;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.verdicts.VerdictView;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.scans.DaySummary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RowsWrittenTest extends SimulationFixture {
  @BeforeEach
  void addChecks() {
    writeRows("orders.csv", 0);
    world.apply(
        """
        containers:
          - name: lake/orders.csv
            checks:
              - {name: all-there, rule: compare, properties: {metric: rows_unaccounted, fail: {min: 0, max: 0}}}
              - {name: some, rule: compare, properties: {metric: rows_written, fail: {min: 1}}}
        """);
  }

  @Test
  void whatThePipelineSaidIsHeldAgainstWhatTheTableGained() {
    assertThat(outcomes(load(1_000, "'rows_written': 1000")))
        .containsExactly("not_asserted", "passed");
    assertThat(outcomes(load(1_000, "'rows_written': 0"))).containsExactly("passed", "failed");
    assertThat(load(32_000, "'rows_written': 80000").results().get(0).message())
        .isEqualTo(
            "The pipeline said 80,000 rows, and orders.csv grew by 31,000: 49,000 are unaccounted for; expected exactly 0.");
    assertThat(outcomes(load(32_000, "'attempt': 1")))
        .containsExactly("not_asserted", "not_asserted");
  }

  @Test
  void aRerunIsMeasuredFromBeforeItsFirstAttempt() {
    load(10, "'rows_written': 10");

    assertThat(load(15, "'load_id': 'b', 'rows_written': 20").outcome()).isEqualTo("failed");
    assertThat(load(30, "'load_id': 'b', 'attempt': 2, 'rows_written': 20").outcome())
        .isEqualTo("passed");
  }

  @Test
  void aCountTakenWhileTheLoadRanIsNotItsStart() {
    load(10, "'rows_written': 10");
    for (int day = 2; day <= 4; day++) {
      world.advanceTo(at(day, "05:00"));
      writeRows("orders.csv", day < 4 ? 10 : 17);
      world.operate("{'type': 'profile', 'datastore': 'lake'}");
    }

    assertThat(load(30, "'rows_written': 20").outcome()).isEqualTo("passed");
  }

  @Test
  void loadsThatShareAReadingEachKeepWhatTheyWrote() {
    writeRows("busy.csv", 7);
    world.apply(
        """
        containers:
          - name: lake/busy.csv
            volume_tracking: true
            checks:
              - {name: some, rule: compare, properties: {metric: rows_written, fail: {min: 1}}}
        """);
    String event = "{'datastore': 'lake', 'container': 'busy.csv', 'rows_written': %s}";
    List<DaySummary> days = new ArrayList<>();
    world.eavesdropper =
        record -> {
          if (record.topic().equals(TOPICS.dailySummaries().name())) {
            days.add(TOPICS.dailySummaries().decode(record.value()));
          }
        };

    world.request(
        () ->
            Stream.of(1, 2, 4)
                .map(
                    rows ->
                        world
                            .catalog
                            .loads()
                            .submit(Simulation.json(event.formatted(rows)))
                            .await()
                            .indefinitely())
                .toList());

    assertThat(last(days, Metric.ROW_COUNT).count()).as("Two share a reading").isEqualTo(2);
    assertThat(last(days, Metric.ROWS_WRITTEN).sum()).isEqualByComparingTo("7");
  }

  private static DaySummary last(List<DaySummary> days, Metric metric) {
    return days.stream()
        .filter(day -> day.series().metric() == metric)
        .reduce((earlier, later) -> later)
        .orElseThrow();
  }

  private VerdictView load(long rows, String fields) {
    world.advanceTo(world.clock.instant().plusSeconds(60));
    writeRows("orders.csv", rows);
    return world.load("{'datastore': 'lake', 'container': 'orders.csv', " + fields + "}");
  }

  private static List<String> outcomes(VerdictView verdict) {
    return verdict.results().stream().map(VerdictView.ResultView::outcome).toList();
  }
}
