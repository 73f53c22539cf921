package io.plimsoll.acceptance.benchmarks;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Fills a catalog with 10,000 containers and over a million results. One container lives through
 * its loads, and its rows are then copied in SQL: living through them all would take hours.
 */
final class LargeCatalog {
  private static final int CONTAINERS = 10_000;
  private static final int LOADS = 34;
  private static final int IMPORTED_DAYS = 30;

  /** Each copy's ids lie this far from the last one's. */
  private static final int STRIDE = 1000;

  private LargeCatalog() {}

  /** Its last load fails, and one before that did. */
  static ContainerApi seed(Api api) {
    ContainerApi seed = api.container("partner", "orders");
    LocalDate first = LocalDate.now(UTC).minusDays(LOADS + IMPORTED_DAYS - 1L);
    api.post(
            "/api/operations?wait=90",
            Json.of("{type: 'import', datastore: 'partner', container: 'orders'}")
                .with(
                    "days",
                    IntStream.range(0, IMPORTED_DAYS)
                        .mapToObj(
                            day ->
                                Map.of(
                                    "date", first.plusDays(day).toString(), "value", rowsOn(day)))
                        .toList()))
        .expect(200);
    seed.addCheck("{comparison: 'Absolute Change', min: 30, max: 170}");
    seed.tryCheck("{}", "{rule: 'dynamicThreshold'}").ok();
    seed.tryCheck("{metric: 'row_count', fail: {min: 1}}", "{rule: 'compare'}").ok();
    for (int load = 0; load < LOADS; load++) {
      int day = IMPORTED_DAYS + load;
      boolean stalls = load == LOADS - 1 || load == LOADS / 2;
      seed.load(
          seed.event(
              Instant.now().minus(Duration.ofDays(LOADS - 1L - load)),
              rowsOn(stalls ? day - 1 : day)));
    }
    return seed;
  }

  /** Every tenth copy has the anomalies too. */
  static void multiply(String url) {
    try (Connection catalog = DriverManager.getConnection(url);
        Statement statement = catalog.createStatement()) {
      copy(statement, "containers", "TRUE", Map.of("id", moved("id"), "name", "name || '_' || n"));
      copy(
          statement,
          "checks",
          "TRUE",
          Map.of("id", moved("id"), "container_id", moved("container_id")));
      copy(statement, "latest_results", "TRUE", Map.of("check_id", moved("check_id")));
      copy(statement, "daily_summaries", "TRUE", Map.of("container_id", moved("container_id")));
      copy(
          statement,
          "verdicts",
          "TRUE",
          Map.of("id", moved("id"), "container_id", moved("container_id")));
      copy(
          statement,
          "results",
          "TRUE",
          Map.of("verdict_id", moved("verdict_id"), "check_id", moved("check_id")));
      copy(
          statement,
          "anomalies",
          "n % 10 = 0",
          Map.of(
              "id",
              "id + n",
              "container_id",
              moved("container_id"),
              "check_id",
              moved("check_id")));
      copy(
          statement,
          "anomaly_events",
          "n % 10 = 0",
          Map.of("sequence", moved("sequence"), "anomaly_id", "anomaly_id + n"));
      copy(statement, "operations", "TRUE", Map.of("id", moved("id")));
      if (url.startsWith("jdbc:postgresql")) {
        // As autovacuum would have, had the rows come slowly.
        statement.execute("VACUUM ANALYZE");
      }
      try (ResultSet results = statement.executeQuery("SELECT count(*) FROM results")) {
        assertThat(results.next() ? results.getLong(1) : 0).isGreaterThan(1_000_000);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void copy(
      Statement statement, String table, String which, Map<String, String> changed)
      throws SQLException {
    List<String> columns = new ArrayList<>();
    try (ResultSet none = statement.executeQuery("SELECT * FROM " + table + " LIMIT 0")) {
      for (int index = 1; index <= none.getMetaData().getColumnCount(); index++) {
        String column = none.getMetaData().getColumnName(index);
        columns.add(changed.getOrDefault(column, column));
      }
    }
    statement.execute(
        "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < %d) INSERT INTO %s SELECT %s FROM copies CROSS JOIN %2$s WHERE %s"
            .formatted(CONTAINERS - 1, table, String.join(", ", columns), which));
  }

  private static String moved(String id) {
    return id + " + n * " + STRIDE;
  }

  private static long rowsOn(int day) {
    return 10_000 + 100L * day + day * 7 % 13;
  }
}
