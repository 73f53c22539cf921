package io.plimsoll.simulation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.history.SummaryRows;
import io.plimsoll.catalog.operations.RebuiltView;
import io.plimsoll.catalog.verdicts.VerdictView;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Series;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackfillTest extends SimulationFixture {
  private static final String BACKFILL =
      "{'type': 'backfill', 'datastore': 'lake', 'container': 'orders.csv'}";

  /** About 100 rows at 20:00 UTC on each of these days, and two whose time says nothing. */
  private void writeDays(int first, int last) {
    writeDays(IntStream.rangeClosed(first, last));
  }

  private void writeDays(IntStream days) {
    write(
        "orders.csv",
        "id,updated_at,created_at\n1,,\n1,,9999-12-31T00:00:00Z\n"
            + days.mapToObj(day -> ("1,," + at(day, "20:00") + "\n").repeat(100 + day % 3))
                .collect(joining()));
  }

  private void declare(String settings) {
    world.advanceTo(at(31, "21:00"));
    world.apply("containers: [{name: lake/orders.csv, %s}]".formatted(settings));
  }

  private Map<Integer, String> history() {
    return world
        .catalog
        .database()
        .read(
            handle ->
                new SummaryRows(handle)
                    .list(
                        container("orders.csv").id(),
                        Series.ROW_COUNT,
                        Calendar.BUSINESS_DATE,
                        ALL))
        .items()
        .stream()
        .collect(
            toMap(day -> day.date().getDayOfYear() - 4, day -> day.sum() + " " + day.source()));
  }

  private VerdictView load(String more) {
    return world.load(
        "{'datastore': 'lake', 'container': 'orders.csv', 'load_id': 'one'%s}".formatted(more));
  }

  @ParameterizedTest
  @CsvSource({"1, passed", "2, failed"})
  void learnedChecksAssertOnTheFirstDay(int copies, String outcome) {
    writeDays(1, 30);
    declare(
        "time_column: created_at, volume_tracking: true, ai_volumetric_checks: true, checks: [{rule: dynamicThreshold}]");
    assertThat(world.operate(BACKFILL).status()).isEqualTo("success");
    assertThat(history())
        .hasSize(30)
        .containsEntry(1, "103 rebuilt")
        .containsEntry(30, "3032 rebuilt");
    assertThat(anomalies()).isEmpty();
    writeDays(
        IntStream.concat(IntStream.rangeClosed(1, 30), IntStream.generate(() -> 31).limit(copies)));
    assertThat(load("").results())
        .hasSize(3)
        .allSatisfy(result -> assertThat(result.outcome()).isEqualTo(outcome));
  }

  @Test
  void daysAreThoseOfTheContainersZoneAndFreshnessLendsItsColumn() {
    writeDays(29, 30);
    declare("freshness_column: created_at, time_zone: Asia/Tokyo");
    world.operate(BACKFILL);
    assertThat(history()).isEqualTo(Map.of(30, "104 rebuilt", 31, "204 rebuilt"));
  }

  @Test
  void aRealReadingTakesARebuiltDaysPlaceAndASecondBackfillReplacesTheRest() {
    writeDays(26, 30);
    declare("time_column: created_at, volume_tracking: true");
    world.operate(BACKFILL);
    load(", 'business_date': '2026-02-02'");
    writeDays(IntStream.of(26, 29, 30));
    long id = world.operate(BACKFILL).id();
    assertThat(history())
        .isEqualTo(
            Map.of(
                26,
                "104 rebuilt",
                27,
                "104 rebuilt",
                28,
                "104 rebuilt",
                29,
                "507 measured",
                30,
                "306 rebuilt"));
    RebuiltView rebuilt =
        requireNonNull(world.catalog.operations().steps(id, ALL).items().get(0).rebuilt());
    assertThat(rebuilt.days()).isEqualTo(4);
    assertThat(rebuilt.warning()).startsWith("It had 507 rows on 2026-02-02, but only 206");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      time_zone: UTC    | has no time_column. Set it to the column that tells when a row came, such as 'created_at'
      time_column: nope | There is no column 'nope'
      time_column: id   | The column 'id' is of type
      """)
  void aMissingOrWrongColumnIsNamed(String settings, String error) {
    writeDays(29, 30);
    declare(settings);
    assertThat(world.operate(BACKFILL).error()).contains(error);
    assertThat(history()).isEmpty();
  }
}
