package io.plimsoll.acceptance.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Buckets;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.HttpRelay;
import io.plimsoll.testing.TestBucket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The bytes that are fetched from a bucket for a verdict, against those that the table holds. */
final class S3Benchmark {
  private static final int DAYS = 30;
  private static final int ROWS_A_DAY = 200_000;

  private S3Benchmark() {}

  static List<Result> run(WorkloadSize size) {
    int rows = size.of(ROWS_A_DAY);
    Workspace workspace = Workspace.create();
    try (TestBucket bucket = TestBucket.create();
        HttpRelay relay = new HttpRelay(bucket.endpoint())) {
      long stored = fill(bucket, workspace.path("day.parquet"), rows);
      Workspace signedIn =
          Buckets.signedIn(workspace, bucket)
              .with("AWS_ENDPOINT_URL", relay.url())
              .with("PLIMSOLL_DATASTORES_LAKE_PATH", bucket.url());
      List<Result> results = new ArrayList<>();
      try (Server server = signedIn.serve()) {
        ContainerApi orders = server.api().container("lake", "orders");
        relay.takeBytes();
        for (Step step : steps(rows)) {
          step.check().ifPresent(it -> add(orders, it));
          Json verdict = orders.load(orders.event());
          assertThat(verdict.text("outcome")).isEqualTo("passed");
          double share = 100.0 * relay.takeBytes() / stored;
          results.add(
              new BenchmarkResult(
                  "Bytes fetched from S3: " + step.name(),
                  Result.text("Bytes stored: %,d MB", stored / 1_000_000),
                  Result.text("**%.3f%%**", share),
                  "",
                  true));
        }
      }
      return results;
    } catch (IOException | SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private record Step(String name, Optional<Json> check) {}

  /** Each adds to the checks before it. Their limits are the exact answers. */
  private static List<Step> steps(int rows) {
    return List.of(
        new Step("the row count", check("row_count", "[]", "", (long) rows * DAYS)),
        new Step(
            "then a wide column in one partition",
            check("distinct_count", "['email']", "day = 7", rows)),
        new Step("then a narrow column in all", check("max", "['quantity']", "", 9)),
        new Step("then the same three again", Optional.empty()));
  }

  private static Optional<Json> check(String metric, String fields, String filter, long answer) {
    Json check =
        Json.of(
            "{rule: 'compare', fields: %s, properties: {metric: '%s', operator: '=', value: %s}}"
                .formatted(fields, metric, answer));
    return Optional.of(filter.isEmpty() ? check : check.with("filter", filter));
  }

  private static void add(ContainerApi container, Json check) {
    container.tryCheck(check.at("properties").toString(), check.toString()).ok();
  }

  private static long fill(TestBucket bucket, Path file, int rows)
      throws IOException, SQLException {
    long stored = 0;
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      for (int day = 0; day < DAYS; day++) {
        statement.execute(
            """
            COPY (SELECT n AS id, hash(n) %% 50000 AS customer_id, md5(n::VARCHAR) || '@example.com' AS email,
                hash(n + 1) %% 100000 / 100 AS amount, 1 + hash(n + 2) %% 9 AS quantity
              FROM range(%d, %d) AS numbers(n)) TO '%s'
            """
                .formatted(day * rows, (day + 1) * rows, file.toString().replace("'", "''")));
        bucket.put("orders/day=" + day + "/part-0.parquet", file);
        stored += Files.size(file);
      }
    }
    return stored;
  }
}
