package io.plimsoll.simulation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.apply.plan.ApplyOptions;
import io.plimsoll.catalog.operations.OperationView;
import io.plimsoll.core.verdicts.DayResult;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What the catalog shows of an {@code auto} check. */
@ParameterizedClass(name = "on PostgreSQL: {0}")
@ValueSource(booleans = {false, true})
class AutoCheckTest extends SimulationFixture {
  private static final String SUMMARY = "with the day before's rows, by created_at.";

  private final Map<Integer, Integer> rowsByDay = new TreeMap<>();

  private final boolean onPostgres;

  AutoCheckTest(boolean onPostgres) {
    this.onPostgres = onPostgres;
  }

  @Override
  boolean onPostgres() {
    return onPostgres;
  }

  /** Forty days of about 100 rows, but none on day 30 and twice as many on day 35. */
  @BeforeEach
  void writeHistory() {
    IntStream.rangeClosed(1, 40).forEach(day -> rowsByDay.put(day, 100 + day % 3));
    rowsByDay.putAll(Map.of(30, 0, 35, 200));
    world.advanceTo(at(41, "04:00"));
    writeOrders();
  }

  private void writeOrders() {
    write(
        "orders.csv",
        rowsByDay.entrySet().stream()
            .map(it -> ("1," + at(it.getKey(), "20:00") + "\n").repeat(it.getValue()))
            .collect(joining("", "id,created_at\n", "")));
  }

  private static String file(String properties) {
    return "containers: [{name: lake/orders.csv, checks: [{rule: auto, properties: {%s}}]}]"
        .formatted(properties);
  }

  private OperationView operate(String type) {
    return world.operate("{'type': '%s', 'datastore': 'lake'}".formatted(type));
  }

  private List<DayResult> backtest() {
    return world
        .catalog
        .backtests()
        .run(
            Simulation.json(
                "{'rule': 'auto', 'container_id': %d}".formatted(container("orders.csv").id())))
        .items();
  }

  @Test
  void theContainerHasTheNewestSummaryWhileItHasTheCheck() {
    world.apply(file(""));
    assertThat(operate("backfill").status()).isEqualTo("success");
    assertThat(container("orders.csv").summary()).endsWith(SUMMARY);

    world.apply(file("lag_days: 3"));
    assertThat(operate("scan").status()).isEqualTo("success");
    assertThat(container("orders.csv").summary()).contains("the rows of 3 days before");

    world.request(
        () ->
            world
                .catalog
                .checkEdits()
                .patch(
                    activeChecks("orders.csv").get(0).id(),
                    Simulation.json("{'status': 'Draft'}"),
                    Caller.ADMIN));
    assertThat(container("orders.csv").summary()).isNull();
  }

  @Test
  void aBacktestFindsThePastIncidentsWhateverTheSavedChecksProperties() {
    world.apply("containers: [{name: lake/orders.csv}]");
    assertThat(backtest()).isEmpty();

    world.apply(file("grace: 3h"));
    operate("backfill");

    assertThat(backtest())
        .hasSize(40)
        .filteredOn(day -> day.outcome().equals("failed"))
        .map(day -> day.message().split(";", -1)[0])
        .containsExactly(
            "orders.csv got 0 rows for Tue 3 Feb", "orders.csv got 200 rows for Sun 8 Feb");
  }

  @Test
  void anApplyCountsTheAlertsOfAChangedCheck() {
    world.apply(file(""));
    operate("backfill");

    assertThat(
            world
                .apply(file("grace: 3h"), new ApplyOptions(true, null, false, 90))
                .backtest()
                .checks())
        .singleElement()
        .satisfies(it -> assertThat(List.of(it.before(), it.after())).containsExactly(2, 2));
  }
}
