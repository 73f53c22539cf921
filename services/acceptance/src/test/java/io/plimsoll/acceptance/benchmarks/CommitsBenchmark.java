package io.plimsoll.acceptance.benchmarks;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.testing.tables.IcebergWarehouse;
import io.plimsoll.testing.tables.SampleTables;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;

/** The verdict of {@code auto} on a commit, to a table of many files and to one of a hundred. */
final class CommitsBenchmark {
  private static final int FEW = 100;
  private static final int MANY = 10_000;
  private static final int ROWS_A_FILE = 1_000;
  private static final int ROWS_A_COMMIT = 1;
  private static final int WARM_UPS = 3;
  private static final int PAIRS = 9;
  private static final double TARGET = 1.5;

  /** The newest hundred files are a day each, up to yesterday. Older days have ten files. */
  private static final String FILES =
      """
      COPY (SELECT (hash(n + 2) %% 1000000000)::BIGINT AS id, DATE '%1$s' - (CASE WHEN file < 100 THEN file ELSE 90 + file // 10 END)::INTEGER AS order_date,
          ['US', 'DE', 'GB', 'FR'][1 + (hash(n) %% 4)::INTEGER] AS country, hash(n + 1) %% 20000 / 100 AS amount, file
        FROM (SELECT n, n // %2$s AS file FROM range(%3$s) AS numbers(n)))
      TO '%4$s' (FORMAT parquet, PARTITION_BY file)
      """;

  private static final String DELTA_START =
      """
      {"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
      {"metaData":{"id":"%s","format":{"provider":"parquet","options":{}},"partitionColumns":[],"configuration":{},\
      "schemaString":"{\\"type\\":\\"struct\\",\\"fields\\":[%s]}"}}
      """;

  /** Commits files of so many rows each to a table, and gives the id of the load. */
  private interface Writer {
    String commit(List<Path> files, long rows);
  }

  private final Server server;
  private final Statement duckDb;
  private final Path lake;
  private final List<Double> waits = new ArrayList<>();

  private CommitsBenchmark(Server server, Statement duckDb) {
    this.server = server;
    this.duckDb = duckDb;
    this.lake = server.workspace().path("lake");
  }

  static List<Result> run(WorkloadSize size) {
    Workspace workspace = Shared.laptop();
    try (Server server = workspace.serve();
        IcebergWarehouse iceberg =
            new IcebergWarehouse(workspace.path("lake"), workspace.path("iceberg.db"));
        Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement duckDb = connection.createStatement()) {
      return new CommitsBenchmark(server, duckDb).measure(size.of(MANY), iceberg);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private List<Result> measure(int many, IcebergWarehouse iceberg) throws SQLException {
    duckDb.execute(
        FILES.formatted(yesterday(), ROWS_A_FILE, many * ROWS_A_FILE, lake.resolve("files")));
    List<Path> files =
        IntStream.range(0, many)
            .mapToObj(it -> lake.resolve("files/file=" + it + "/data_0.parquet"))
            .toList();
    return List.of(
        compare("Delta", files, this::delta),
        compare("Iceberg", files, name -> iceberg(iceberg, name)),
        Figure.of(
            "From such a commit to its verdict, with the wait for the next poll, slowest",
            Collections.max(waits),
            "s"));
  }

  private Result compare(String format, List<Path> files, Function<String, Writer> writers) {
    IntToDoubleFunction large = table(format + "/large", files, writers);
    IntToDoubleFunction small =
        table(format + "/small", files.subList(0, Math.min(FEW, files.size())), writers);
    PairedTimings pairs = PairedTimings.measure(WARM_UPS, PAIRS, large, small);
    return new BenchmarkResult(
        Result.text("`auto` on a commit to a table of %,d files: %s", files.size(), format),
        Result.text("Of %d files: %.0f ms", FEW, 1000 * pairs.medianFloor()),
        Result.text("%.0f ms: **%.2f times**", 1000 * pairs.medianWork(), pairs.ratio()),
        "at most " + TARGET + " times",
        pairs.ratio() <= TARGET);
  }

  /**
   * Gives what commits a file, and returns the time from the start of its reading to its verdict.
   */
  private IntToDoubleFunction table(
      String name, List<Path> files, Function<String, Writer> writers) {
    Writer writer = writers.apply(name);
    writer.commit(files, ROWS_A_FILE);
    ContainerApi table = server.api().container("lake", name);
    table.tryCheck("{}", "{rule: 'auto'}").ok();
    waitFor("the first reading").until(() -> !table.verdicts().isEmpty());
    return pair -> {
      Path file = lake.resolve("files/" + UUID.randomUUID() + ".parquet");
      Unchecked.get(
          () ->
              duckDb.execute(
                  "COPY (SELECT %s::BIGINT AS id, DATE '%s' AS order_date, 'US' AS country, 99.5::DOUBLE AS amount) TO '%s'"
                      .formatted(500_000_000 + pair, yesterday(), file)));
      String load = writer.commit(List.of(file), ROWS_A_COMMIT);
      Instant committedAt = Instant.now();
      Json verdict = table.verdictOf(load);
      Instant now = Instant.now();
      assertThat(verdict.texts("row_count", "outcome"))
          .as(verdict.toString())
          .containsExactly("" + (files.size() * ROWS_A_FILE + pair + 1), "passed");
      waits.add(Duration.between(committedAt, now).toMillis() / 1e3);
      return Duration.between(Instant.parse(verdict.text("measured_at")), now).toMillis() / 1e3;
    };
  }

  private Writer delta(String name) {
    AtomicLong versions = new AtomicLong();
    String fields =
        Stream.of("id long", "order_date date", "country string", "amount double")
            .map(it -> it.split(" ", -1))
            .map(
                it ->
                    "{'name':'%s','type':'%s','nullable':true,'metadata':{}}"
                        .formatted(it[0], it[1])
                        .replace("'", "\\\""))
            .collect(joining(","));
    return (files, rows) -> {
      long version = versions.getAndIncrement();
      long now = System.currentTimeMillis();
      StringBuilder commit = new StringBuilder("{\"commitInfo\":{\"timestamp\":" + now + "}}\n");
      commit.append(version == 0 ? DELTA_START.formatted(UUID.randomUUID(), fields) : "");
      for (Path file : files) {
        commit.append(
            """
            {"add":{"path":"%s","partitionValues":{},"size":%s,"modificationTime":%s,"dataChange":true,"stats":"{\\"numRecords\\":%s}"}}
            """
                .formatted(file.toUri(), file.toFile().length(), now, rows));
      }
      SampleTables.into(lake)
          .accept(
              Result.text("%s/_delta_log/%020d.json", name, version),
              commit.toString().getBytes(UTF_8));
      return "version-" + version + "-" + now;
    };
  }

  private static Writer iceberg(IcebergWarehouse warehouse, String name) {
    Table table =
        warehouse.create(
            name.replace('/', '.'),
            new Schema(
                Types.NestedField.optional(1, "id", Types.LongType.get()),
                Types.NestedField.optional(2, "order_date", Types.DateType.get()),
                Types.NestedField.optional(3, "country", Types.StringType.get()),
                Types.NestedField.optional(4, "amount", Types.DoubleType.get())));
    return (files, rows) -> IcebergWarehouse.append(table, files, rows);
  }

  private static LocalDate yesterday() {
    return LocalDate.now(UTC).minusDays(1);
  }
}
