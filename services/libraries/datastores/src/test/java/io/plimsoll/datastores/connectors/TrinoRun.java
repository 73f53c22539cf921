package io.plimsoll.datastores.connectors;

import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static io.plimsoll.datastores.Targets.estimated;
import static io.plimsoll.datastores.Targets.read;
import static io.plimsoll.datastores.Targets.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.connectors.trino.TrinoDialect;
import io.plimsoll.datastores.databases.Dialect;
import io.plimsoll.datastores.databases.DriverLogin;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class TrinoRun extends WarehouseContract {

  @Override
  protected String engineName() {
    return "TRINO";
  }

  @Override
  protected Dialect dialect(DriverLogin login, QueryLimits limits) {
    return new TrinoDialect(login, limits);
  }

  @Override
  protected String wrongDatabase() {
    return owner().url().replace("/memory/", "/nowhere/");
  }

  @Override
  protected String stored(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  @Override
  protected boolean foldsColumnNames() {
    return true;
  }

  @Override
  protected String type(String type) {
    return switch (type) {
      case "timestamp" -> "timestamp(6)";
      case "timestamptz" -> "timestamp(6) with time zone";
      case "numeric" -> "decimal(30, 2)";
      case "float8" -> "double";
      case "text" -> "varchar";
      default -> type;
    };
  }

  @Override
  protected String literal(String type, String value) {
    String time = value.replace("infinity", "9999-12-31").replace('T', ' ');
    String written = type.equals("timestamptz") && time.length() == 10 ? time + " 00:00 UTC" : time;
    return "CAST(%s AS %s)"
        .formatted(super.literal(type, type.startsWith("time") ? written : value), type(type));
  }

  @Override
  protected String hours(int rows) {
    return """
        SELECT n, date_add('hour', n, TIMESTAMP '2006-01-01 00:00:00') AS ts FROM (
          SELECT a * 1000 + b AS n FROM UNNEST(sequence(0, %s)) thousands (a), UNNEST(sequence(0, 999)) ones (b))
        WHERE n < %s\
        """
        .formatted(rows / 1000, rows);
  }

  @Override
  protected String unstorable() {
    return "0000-00-00 .*|-?infinity";
  }

  @Override
  protected String endlessQuery() {
    return "SELECT 1 AS id FROM UNNEST(sequence(1, 9999)) x (a), UNNEST(sequence(1, 9999)) y (b), UNNEST(sequence(1, 9999)) z (c) WHERE rand() + a + b + c < 0";
  }

  @Override
  protected boolean isBusy() throws SQLException {
    return super.isBusy() || !queries("state = 'RUNNING' AND query LIKE '%count(%'").isEmpty();
  }

  @Test
  void queriesAreTaggedAndAnEstimateIsTheConnectors() throws SQLException {
    createOrders();
    try (Datastore datastore = open(LIMITS)) {
      assertThat(rowsOf(read(datastore, estimated(ReadTarget.named("orders")), Series.ROW_COUNT)))
          .isEqualTo(3);
    }
    assertThat(queries("query LIKE '%" + database + "%'"))
        .anyMatch(sql -> sql.startsWith("SHOW STATS"));
  }

  @Test
  void withNoCatalogInTheUrlNamesHaveThreeParts() throws SQLException {
    createOrders();
    Credentials server =
        new Credentials(owner().url().replace("/memory/" + database, ""), null, null);
    String name = "memory." + database + ".orders";
    try (Datastore datastore = open(server, LIMITS)) {
      assertRows(datastore, name, 3);
      assertThat(
              datastore
                  .lookUp(List.of(name.toUpperCase(Locale.ROOT)), new Cancellation())
                  .orElseThrow())
          .containsValue(name);
    }
  }

  private List<String> queries(String condition) throws SQLException {
    try (Statement statement = connectAsOwner().createStatement()) {
      SqlSession.RowReader<String> text = row -> row.getString(1);
      return text.readAll(
          statement.executeQuery(
              "SELECT query FROM system.runtime.queries WHERE source = 'plimsoll' AND "
                  + condition));
    }
  }
}
