package io.plimsoll.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.input.Fields;
import io.plimsoll.testing.SlowTest;
import io.plimsoll.testing.warehouse.Orders;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** A day on which every hour and segment fell alike is not a load that stopped. */
@SlowTest
class EvenDipsTest extends SimulationFixture {
  @Test
  void dipsOfManyTablesAreOneIncidentAndALoadThatStoppedIsAnother() {
    LocalDate day = LocalDate.of(2026, 3, 3);
    assertThat(load("a", day, EvenDipsTest::anyThird)).contains("failed", "fell alike");
    load("b", day, EvenDipsTest::anyThird);
    assertThat(load("cut", day, EvenDipsTest::earliestThird)).contains("has no rows from");
    assertThat(incidents()).hasSize(3);

    load("c", day, EvenDipsTest::anyThird);

    assertThat(incidents()).containsExactlyInAnyOrder("null 1 0", day + " 0 3");
  }

  @Test
  void onAPublicHolidayOnlyAnEvenDipPasses() {
    LocalDate goodFriday = LocalDate.of(2026, 4, 3);

    assertThat(load("even", goodFriday, EvenDipsTest::anyThird)).startsWith("passed");
    assertThat(load("cut", goodFriday, EvenDipsTest::earliestThird)).startsWith("failed");
  }

  @Test
  void aBacktestAgreesOnAHolidayWithTheLiveCheck() {
    LocalDate goodFriday = LocalDate.of(2026, 4, 3);
    load("even", goodFriday, EvenDipsTest::anyThird);
    load("cut", goodFriday, EvenDipsTest::earliestThird);

    assertThat(backtest("even", goodFriday)).startsWith("passed").contains("fell alike");
    assertThat(backtest("cut", goodFriday)).startsWith("failed");
  }

  private String backtest(String table, LocalDate day) {
    Fields check =
        Fields.of(Map.of("rule", "auto", "container_id", container(table + ".csv").id()));
    return world.catalog.backtests().run(check).items().stream()
        .filter(it -> it.date().equals(day))
        .map(it -> it.outcome() + " " + it.message())
        .findFirst()
        .orElseThrow();
  }

  private static List<Map<String, String>> anyThird(List<Map<String, String>> rows) {
    Random random = new Random(1);
    return rows.stream().filter(row -> random.nextInt(3) == 0).toList();
  }

  private static List<Map<String, String>> earliestThird(List<Map<String, String>> rows) {
    return rows.stream()
        .sorted(Comparator.comparing(row -> row.get("ordered_at")))
        .limit(rows.size() / 3)
        .toList();
  }

  /** Gives the outcome and the message of a table's load of that day, after four usual weeks. */
  private String load(String table, LocalDate day, UnaryOperator<List<Map<String, String>>> part) {
    world.advanceTo(day.plusDays(1).atTime(3, 0).toInstant(ZoneOffset.UTC));
    String past =
        day.minusWeeks(4)
            .datesUntil(day)
            .map(it -> Orders.csv(Orders.of(it)))
            .collect(Collectors.joining("", String.join(",", Orders.COLUMNS) + "\n", ""));
    String event = "{'datastore': 'lake', 'container': '%s.csv'}".formatted(table);
    write(table + ".csv", past);
    world.apply("containers: [{name: lake/%s.csv, checks: [{rule: auto}]}]".formatted(table));
    world.load(event);
    write(table + ".csv", past + Orders.csv(part.apply(Orders.of(day))));
    var result = world.load(event).results().get(0);
    return result.outcome() + " " + result.message();
  }

  private List<String> incidents() {
    return world.catalog.lineage().incidents(anomalies(), datastore -> true).stream()
        .map(it -> it.dipOn() + " " + it.anomalies().size() + " " + it.affected().size())
        .toList();
  }
}
