package io.plimsoll.datastores.connectors;

import static io.plimsoll.datastores.Targets.estimated;
import static io.plimsoll.datastores.Targets.read;
import static io.plimsoll.datastores.Targets.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.RecordingDialect;
import io.plimsoll.datastores.connectors.clickhouse.ClickHouseDialect;
import io.plimsoll.datastores.databases.DatabaseDatastore;
import io.plimsoll.datastores.databases.Dialect;
import io.plimsoll.datastores.databases.DriverLogin;
import io.plimsoll.datastores.sql.Feature;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** ClickHouse has no type for a time without a zone, so the contract's are kept as text. */
class ClickHouseRun extends WarehouseContract {

  @Override
  protected String engineName() {
    return "CLICKHOUSE";
  }

  @Override
  protected Dialect dialect(DriverLogin login, QueryLimits limits) {
    return new ClickHouseDialect(login, limits);
  }

  @Override
  protected void createAndUseSchema() throws SQLException {
    execute("CREATE DATABASE " + database);
    connectAsOwner().setSchema(database);
  }

  @Override
  protected void dropSchema(String name) throws SQLException {
    connectAsOwner().setSchema(firstSchema());
    execute("DROP DATABASE " + name);
  }

  @Override
  protected boolean reusesAnswers() {
    return true;
  }

  @Override
  protected boolean tellsCasesApart() {
    return true;
  }

  @Override
  protected String quote(String name) {
    return '`' + name.replace("\\", "\\\\").replace("`", "\\`") + '`';
  }

  @Override
  protected String type(String type) {
    return "Nullable(%s)"
        .formatted(
            switch (type) {
              case "text", "timestamp" -> "String";
              case "timestamptz" -> "DateTime64(6, 'Asia/Kolkata')";
              case "date" -> "Date32";
              case "numeric" -> "Decimal(30, 2)";
              case "float8" -> "Float64";
              default -> type;
            });
  }

  @Override
  protected String literal(String type, String value) {
    String text = super.literal(type, value.replace("\\", "\\\\"));
    return type.equals("timestamptz")
        ? "parseDateTime64BestEffort(%s, 6, 'UTC')"
            .formatted(text.replaceAll("infinity|9999-12-31", "2299-12-31"))
        : "CAST(%s AS %s)".formatted(text, type(type));
  }

  @Override
  protected String hours(int rows) {
    return "SELECT toInt64(number) AS n, toDateTime64('2006-01-01', 0, 'UTC') + toIntervalHour(number) AS ts FROM numbers(%s)"
        .formatted(rows);
  }

  @Override
  protected String unstorable() {
    return "0000-00-00 .*|-?infinity";
  }

  @Override
  protected String endlessQuery() {
    return "SELECT number AS id FROM numbers(1000000000000) WHERE sleepEachRow(0.00001) = 1";
  }

  @Test
  void aColumnThatCannotBeNullHasNoMaximumOverNoRows() throws SQLException {
    execute("CREATE TABLE t (n Int64, x Float64, d Decimal(9, 2))");

    assertThat(
            measure(
                "t",
                Series.of(Metric.MAX, "n"),
                Series.of(Metric.MIN, "x"),
                Series.of(Metric.SUM, "d")))
        .allMatch(answer -> answer.startsWith("There is no"));
  }

  @Test
  void rowsThatWereReplacedOrDeletedDoNotCount() throws SQLException {
    execute(
        "CREATE TABLE t (id Int64) ENGINE = ReplacingMergeTree ORDER BY id",
        "INSERT INTO t VALUES (1), (2), (3)",
        "DELETE FROM t WHERE id = 3",
        "SYSTEM STOP MERGES t",
        "INSERT INTO t VALUES (2)");

    assertThat(measure("t", Series.ROW_COUNT)).containsExactly("2");
  }

  @Test
  void aTableIsReadAgainOnlyOnceItHasChanged() throws SQLException {
    execute("CREATE TABLE t (id Int64)", "INSERT INTO t VALUES (1), (2)");
    Series ids = Series.of(Metric.SUM, "id");
    List<String> sent = new ArrayList<>();
    Dialect watched = RecordingDialect.of(dialect(login(owner()), LIMITS), sent);
    try (Datastore datastore =
        new DatabaseDatastore("shop", watched, LIMITS, clock, EnumSet.allOf(Feature.class))) {
      Supplier<Long> sum =
          () ->
              read(datastore, ReadTarget.named("t"), ids)
                  .valueOf(ids)
                  .orElseThrow()
                  .decimal()
                  .longValue();

      assertThat(List.of(sum.get(), sum.get())).containsExactly(3L, 3L);
      assertThat(sent).filteredOn(sql -> sql.contains("sum(")).hasSize(1);
      execute("INSERT INTO t VALUES (4)");
      assertThat(sum.get()).isEqualTo(7);
      execute("ALTER TABLE t UPDATE id = 0 WHERE id = 1 SETTINGS mutations_sync = 1");
      assertThat(sum.get()).isEqualTo(6);
      execute("TRUNCATE TABLE t", "INSERT INTO t VALUES (9)");
      assertThat(sum.get()).isEqualTo(9);
    }
  }

  @Test
  void aStatementThatWouldScanTooMuchIsAnError() throws SQLException {
    execute("CREATE TABLE t AS " + hours(100_000));
    Series sum = Series.of(Metric.SUM, "n");
    try (Datastore datastore =
        open(new QueryLimits(1, Duration.ofMinutes(1), Duration.ZERO, true, 200_000))) {
      assertThat(read(datastore, ReadTarget.named("t"), sum).firstError().orElseThrow())
          .contains("max-scan-gib");
    }
  }

  @Test
  void theEstimateAndTheSizeComeFromTheSystemTables() throws SQLException {
    createOrders();
    try (Datastore datastore = open(LIMITS)) {
      assertThat(rowsOf(read(datastore, estimated(ReadTarget.named("orders")), Series.ROW_COUNT)))
          .isEqualTo(3);
    }
    assertThat(Long.parseLong(measure("orders", Series.of(Metric.SIZE_BYTES)).get(0))).isPositive();
  }
}
