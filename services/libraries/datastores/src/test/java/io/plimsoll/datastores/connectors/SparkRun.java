package io.plimsoll.datastores.connectors;

import static io.plimsoll.datastores.Targets.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.Diagnostic;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.connectors.spark.SparkDialect;
import io.plimsoll.datastores.databases.Dialect;
import io.plimsoll.datastores.databases.DriverLogin;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class SparkRun extends WarehouseContract {

  @Override
  protected String engineName() {
    return "SPARK";
  }

  @Override
  protected Dialect dialect(DriverLogin login, QueryLimits limits) {
    return new SparkDialect(login, limits);
  }

  @Override
  protected String quote(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  @Override
  protected String stored(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  @Override
  protected boolean holdsTableName(String name) {
    return name.matches("\\w+");
  }

  @Override
  protected String type(String type) {
    return switch (type) {
      case "timestamp" -> "timestamp_ntz";
      case "timestamptz" -> "timestamp";
      case "numeric" -> "decimal(30, 2)";
      case "float8" -> "double";
      case "text" -> "string";
      default -> type;
    };
  }

  @Override
  protected String literal(String type, String value) {
    String written = type.startsWith("time") ? value.replace("infinity", "9999-12-31") : value;
    return "CAST('%s' AS %s)"
        .formatted(written.replace("\\", "\\\\").replace("'", "\\'"), type(type));
  }

  @Override
  protected String hours(int rows) {
    return "SELECT id AS n, timestampadd(HOUR, id, TIMESTAMP_NTZ '2006-01-01 00:00:00') AS ts FROM range(%s)"
        .formatted(rows);
  }

  @Override
  protected String unstorable() {
    return "0000-00-00 .*|-?infinity";
  }

  @Override
  protected String endlessQuery() {
    return "SELECT id FROM range(0, 1000000000000000, 1, 1) WHERE hash(id) * 1e0 > 1e10";
  }

  @Test
  void textThatLooksLikeAVariableStaysText() throws SQLException {
    execute("CREATE TABLE t AS SELECT concat('$', '{env:HOME}') AS s");

    assertThat(measure("t", Series.of(Metric.UNMATCHED_COUNT, "s").given(List.of("${env:HOME}"))))
        .containsExactly("0");
  }

  @Test
  void inAnotherDialectThereIsNoNumber() throws SQLException {
    createOrders();
    Series nulls = Series.of(Metric.NULL_COUNT, "note");
    try (Datastore datastore =
        connectors().openDatabase("shop", owner().withDialect("redshift"), LIMITS, clock)) {
      assertThat(datastore.diagnose()).anyMatch(it -> it.status() == Diagnostic.Status.FAILED);
      assertThat(read(datastore, ReadTarget.named("orders"), nulls).values()).isEmpty();
    }
  }
}
