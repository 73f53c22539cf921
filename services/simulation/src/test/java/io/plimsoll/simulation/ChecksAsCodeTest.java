package io.plimsoll.simulation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.apply.Apply;
import io.plimsoll.catalog.apply.changes.ApplyChange;
import io.plimsoll.catalog.apply.plan.ApplyOptions;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.history.AlertCounts;
import io.plimsoll.catalog.http.HttpProblem;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChecksAsCodeTest extends SimulationFixture {
  private static final String WHOLE_WAREHOUSE =
      """
      templates:
        - name: usual-volume
          rule: dynamicThreshold
          tags: [volume]
      containers:
        - name: warehouse/*
          exclude: ["*_tmp"]
          volume_tracking: true
          checks:
            - template: usual-volume
            - template: table-not-empty
              blocking: true
      quiet_periods:
        - {name: holidays, containers: "warehouse/*", holidays: US}
      """;

  @Test
  void oneFileOfUnder30LinesPuts800TablesUnderWatchAndApplyingItAgainChangesNothing()
      throws SQLException {
    createTables(
        Stream.concat(
                IntStream.range(0, 800).mapToObj(n -> "table_" + n + " (id)"),
                Stream.of("load_tmp (id)"))
            .toList());

    Apply.Report first = world.apply(WHOLE_WAREHOUSE);
    createTables(List.of("added_later (id)"));
    world.operate("{'type': 'sync', 'datastore': 'warehouse'}");

    assertThat(WHOLE_WAREHOUSE.lines()).hasSizeLessThan(30);
    assertThat(first.warnings()).isEmpty();
    assertThat(first.changes())
        .filteredOn(it -> it.check() != null)
        .map(ApplyChange::action)
        .hasSize(1_600)
        .containsOnly("created");
    assertThat(world.apply(WHOLE_WAREHOUSE).changes())
        .map(ApplyChange::action)
        .hasSize(3 + 801 * 3)
        .containsOnly("unchanged");
    assertThat(Stream.of("table_799", "added_later", "load_tmp"))
        .map(
            table ->
                world.load("{'datastore': 'warehouse', 'container': '" + table + "'}").blocked())
        .containsExactly(true, true, false);
  }

  @Test
  void aPatternsCheckIsRefusedWithEveryTableThatItDoesNotFit() throws SQLException {
    createTables(List.of("orders (id)", "notes (text)", "logs (line)"));
    String file =
        "containers:\n  - name: warehouse/*\n    time_column: id\n    checks:\n      - {template: no-nulls, fields: [id]}\n";

    assertThatThrownBy(() -> world.apply(file))
        .hasMessageContaining("for warehouse/logs, warehouse/notes, which the pattern can exclude")
        .isInstanceOfSatisfying(
            HttpProblem.class, it -> assertThat(it.document().line()).isEqualTo(5));
    assertThat(world.apply(file.replace("no-nulls, fields: [id]", "table-not-empty")).warnings())
        .containsExactly(
            "warehouse/logs, warehouse/notes: there is no column 'id', so what needs it will be an error.");
  }

  @Test
  void aBacktestCountsTheAnomaliesOfThePeriodBeforeAndAfterAndChangesNothing() {
    String file =
        "containers: [{name: partner/orders, checks: [{name: size, template: row-count-range, properties: {fail: {min: %d}}}]}]";
    world.advanceTo(at(10, "12:00"));
    importCounts("orders", List.of(90L, 100L, 90L, 100L, 10L, 90L, 100L, 95L, 100L, 100L));
    world.apply(file.formatted(100));

    assertThat(backtest(file.formatted(50), 90))
        .containsExactly(new AlertCounts.Count("partner/orders", "size", 4, 1, 10));
    assertThat(backtest(file.formatted(50), 4))
        .containsExactly(new AlertCounts.Count("partner/orders", "size", 1, 0, 4));
    assertThat(
            backtest(
                "quiet_periods: [{name: q, containers: '*', from: 2026-01-05, to: 2026-01-09}]",
                90))
        .containsExactly(new AlertCounts.Count("partner/orders", "size", 4, 2, 10));
    assertThat(backtest(file.formatted(100), 90)).isEmpty();
  }

  @Test
  void aFileFormatReachesTheReadingAndIsExportedAsItWasGiven() {
    write("parts.csv", "1;1.200\n2;?\n");
    String format =
        "file_format: {header: false, columns: [id, amount], delimiter: ;, quote: none, encoding: latin1, nulls: ['?'], decimal_mark: ',', time_format: d.M.yy}";
    String yaml =
        "containers: [{name: %s, "
            + format
            + ", checks: [{rule: compare, fields: [amount], properties: {metric: sum, fail: {min: 1}}}]}]";
    world.apply(yaml.formatted("lake/parts.csv"));

    assertThat(world.load("{'datastore': 'lake', 'container': 'parts.csv'}").results())
        .extracting(it -> it.observed().intValueExact())
        .containsExactly(1200);
    String exported = world.catalog.export().run(Caller.ADMIN).yaml();
    assertThat(exported).contains("header: false", "decimal_mark: ','");
    assertThat(world.apply(exported).changes()).map(ApplyChange::action).containsOnly("unchanged");
    assertThatThrownBy(() -> world.apply(yaml.formatted("partner/parts")))
        .hasMessageContaining("only for the containers of a folder");
  }

  @Test
  void exportAndPruneLeaveAiManagedChecksAlone() {
    world.advanceTo(at(10, "12:00"));
    ApplyOptions pruning = new ApplyOptions(false, "shop", true, null);
    world.apply(
        "containers: [{name: partner/orders, volume_tracking: true, ai_volumetric_checks: true}]",
        pruning);
    importCounts("orders", LongStream.range(1, 10).map(day -> day * 100).boxed().toList());

    assertThat(world.catalog.export().run(Caller.ADMIN).yaml())
        .contains("ai_volumetric_checks: true")
        .doesNotContain("rule");
    world.apply("containers: []", pruning);
    assertThat(activeChecks("orders")).map(StoredCheck::learner).hasSize(1).doesNotContainNull();
  }

  private List<AlertCounts.Count> backtest(String file, int days) {
    return world.apply(file, new ApplyOptions(false, null, false, days)).backtest().checks();
  }

  private void createTables(List<String> tables) throws SQLException {
    try (Connection connection = DriverManager.getConnection(world.warehouse);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(
          tables.stream()
              .map("CREATE TABLE %s;"::formatted)
              .collect(joining("", "BEGIN;", "COMMIT;")));
    }
  }
}
