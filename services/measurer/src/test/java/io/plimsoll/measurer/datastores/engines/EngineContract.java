package io.plimsoll.measurer.datastores.engines;

import static io.plimsoll.measurer.datastores.Targets.columnsOf;
import static io.plimsoll.measurer.datastores.Targets.computed;
import static io.plimsoll.measurer.datastores.Targets.discover;
import static io.plimsoll.measurer.datastores.Targets.read;
import static io.plimsoll.measurer.datastores.Targets.rowsOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.plimsoll.core.containers.Target;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.measurer.datastores.Cancellation;
import io.plimsoll.measurer.datastores.Datastore;
import io.plimsoll.measurer.datastores.DatastoreContract;
import io.plimsoll.measurer.datastores.FreshnessContract;
import io.plimsoll.measurer.datastores.QueryLimits;
import io.plimsoll.measurer.datastores.aggregates.Aggregates;
import io.plimsoll.measurer.datastores.aggregates.Session;
import io.plimsoll.measurer.datastores.measuring.Engine;
import io.plimsoll.measurer.datastores.measuring.MeasuringContract;
import io.plimsoll.measurer.datastores.measuring.Table;
import io.plimsoll.runtime.settings.Credentials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the suites of every datastore on an engine, and adds the rules that databases keep. */
abstract class EngineContract extends DatastoreContract {
  protected Path home;

  /** The account with every right, so that only Plimsoll stands between a SELECT and a write. */
  protected abstract Credentials owner();

  /** What a sync puts before a table's name. */
  protected abstract String schema();

  /** A query that takes far longer than any test runs. */
  protected abstract String endlessQuery();

  /** A query for the rows of {@link Engine#count}. */
  protected abstract String hours(int rows);

  /** A pattern for the values that no column of the engine can hold. */
  protected abstract String unstorable();

  /** What stands for {@link Engine#failingCondition} if a cast never fails. */
  protected Optional<String> failsOnText() {
    return Optional.empty();
  }

  /** The engine's name for one of PostgreSQL's types. */
  protected String type(String type) {
    return type;
  }

  /** A value as PostgreSQL would take it, written for a column of that type. */
  protected String literal(String type, String value) {
    return "'" + value.replace("'", "''") + "'";
  }

  protected String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  protected boolean tellsCasesApart() {
    return false;
  }

  protected boolean refusesMisplacedAggregates() {
    return true;
  }

  protected int mostRows() {
    return 200_000;
  }

  protected Engines engines() {
    return new Engines(new Folders(home, home.resolve("plugins"), home.resolve("spill")));
  }

  @BeforeEach
  void keepHome(@TempDir Path folder) {
    home = folder;
  }

  @Override
  protected Datastore open(QueryLimits limits) {
    return open(owner(), limits);
  }

  protected Datastore open(Credentials account, QueryLimits limits) {
    return engines().open("shop", account, limits, clock);
  }

  @Override
  protected String fill(String name, int rows) throws SQLException {
    List<List<String>> ids =
        IntStream.rangeClosed(1, rows).mapToObj(id -> List.of("" + id)).toList();
    create(name, List.of("id"), List.of("int"), ids);
    return schema() + name;
  }

  @Override
  protected String endless() throws SQLException {
    execute("CREATE VIEW " + quote("endless") + " AS " + endlessQuery());
    return "endless";
  }

  @Override
  protected boolean isBusy() throws SQLException {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(frame -> frame.getClassName().equals(Aggregates.class.getName()));
  }

  protected Connection connectAsOwner() throws SQLException {
    return DriverManager.getConnection(owner().url());
  }

  protected void execute(String... statements) throws SQLException {
    try (Connection connection = connectAsOwner();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  protected void create(
      String table, List<String> columns, List<String> types, List<List<String>> rows)
      throws SQLException {
    List<String> statements = new ArrayList<>();
    statements.add("DROP TABLE IF EXISTS " + quote(table));
    statements.add(
        "CREATE TABLE "
            + quote(table)
            + each(types, i -> quote(columns.get(i)) + " " + type(types.get(i))));
    if (!rows.isEmpty()) {
      statements.add(
          rows.stream()
              .map(
                  row ->
                      each(
                          row,
                          i ->
                              row.get(i).equals("NULL")
                                  ? "NULL"
                                  : literal(types.get(i), row.get(i))))
              .collect(joining(", ", "INSERT INTO " + quote(table) + " VALUES ", "")));
    }
    execute(statements.toArray(String[]::new));
  }

  /** Three orders, whose notes no message may show. */
  protected void createOrders() throws SQLException {
    create(
        "orders",
        List.of("id", "note"),
        List.of("int", "text"),
        List.of(List.of("1", "secret"), List.of("2", "secret"), List.of("3", "NULL")));
  }

  /** Each series' value, or the reason why it has none. */
  protected List<String> measure(String container, Series... series) {
    try (Datastore datastore = open(LIMITS)) {
      Reading reading = read(datastore, Target.named(container), series);
      assertThat(reading.error()).isNull();
      return Stream.of(series)
          .map(
              each ->
                  reading
                      .valueOf(each)
                      .map(value -> value.decimal().toPlainString())
                      .orElseGet(() -> reading.gapOf(each).orElseThrow().reason()))
          .toList();
    }
  }

  /** As a computed container's query. HOME stands for the test's folder. */
  protected void assertRefusedAndHarmless(String select, String reason) throws Exception {
    assertHarmless(
        datastore -> {
          Target target = computed(select.replace("HOME", home.toString()));
          assertThat(read(datastore, target, Series.ROW_COUNT).error())
              .contains(reason)
              .doesNotContain("secret");
        });
  }

  /** As a filter, beside a count that must stand. */
  protected void assertFilterRefusedAndHarmless(String filter, String reason) throws Exception {
    assertHarmless(
        datastore -> {
          Series filtered = Series.ROW_COUNT.where(filter.replace("HOME", home.toString()));
          Reading reading = read(datastore, Target.named("orders"), Series.ROW_COUNT, filtered);
          assertThat(rowsOf(reading)).isEqualTo(3);
          assertThat(reading.gapOf(filtered).orElseThrow().reason())
              .contains(reason)
              .doesNotContain("secret");
        });
  }

  @Test
  void aSyncListsTablesAndViewsUnderNamesThatResolve() throws SQLException {
    createOrders();
    fill("x.y", 1);
    execute("CREATE VIEW %s AS SELECT id FROM orders".formatted(quote("Seen")));
    try (Datastore datastore = open(LIMITS)) {
      assertThat(discover(datastore))
          .map(found -> found.replaceFirst("^[^.]*\\.", "").replaceAll("(id|note) [^,\\]]+", "$1"))
          .containsExactlyInAnyOrder("Seen view [id]", "orders table [id, note]", "x.y table [id]");
      Datastore.Listener resolves =
          (found, total) ->
              assertThat(
                      datastore
                          .describe(Target.named(found.name()), new Cancellation())
                          .description())
                  .isEqualTo(found);
      assertThat(datastore.discover(resolves, new Cancellation())).isEmpty();
      assertRows(datastore, "SEEN", 3);
      assertRows(datastore, schema().toUpperCase(Locale.ROOT) + "Orders", 3);
    }
  }

  @Test
  void aProfileIsTheSameForATableAndASelect() throws SQLException {
    create(
        "t",
        List.of("big", "n", "s"),
        List.of("bigint", "numeric", "text"),
        List.of(
            List.of("9000000000000000000", "0.10", "a"),
            List.of("9000000000000000000", "0.20", "A"),
            List.of("NULL", "NULL", "a ")));
    try (Datastore datastore = open(LIMITS)) {
      for (Target target :
          List.of(Target.named("t"), computed("SELECT big + 0 AS big, n, s FROM t"))) {
        assertThat(columnsOf(datastore.profile(target, new Cancellation())))
            .map(column -> column.replaceFirst(" .*:", ":"))
            .containsExactly(
                "big: 1 1 9000000000000000000 9000000000000000000 9000000000000000000",
                "n: 1 2 0.1 0.2 0.15",
                "s: 0 3 - - -");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT id FROM orders WHERE id > 1 -- who's left?                 | 2
          SELECT id FROM orders WHERE note NOT IN ('why?', '5%s', 'it''s'); | 2
          SELECT id FROM orders WHERE length('{fn now()}') = 10             | 3
          WITH few AS (SELECT id FROM orders WHERE id = 1) SELECT * FROM few | 1
          """)
  void aSelectReachesTheDatabaseAsWritten(String select, long rows) throws SQLException {
    createOrders();
    try (Datastore datastore = open(LIMITS)) {
      assertThat(rowsOf(read(datastore, computed(select), Series.ROW_COUNT))).isEqualTo(rows);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT nite FROM orders                        | nite
          SELECT * FROM nowhere                          | nowhere
          SELECT id FROM orders WHERE                    | is not valid
          SELECT 1 AS a) x, (SELECT id FROM orders       | is not valid
          SELECT 1); commit; delete from orders; --      | no semicolon
          DELETE FROM orders                             | only reads
          """)
  void whatIsNoSelectIsRefusedAndWritesNothing(String select, String reason) throws Exception {
    assertRefusedAndHarmless(select, reason);
  }

  @Nested
  class Freshness extends FreshnessContract {
    @Override
    protected Datastore open(Clock now) {
      return engines().open("shop", owner(), LIMITS, now);
    }

    @Override
    protected Target fill(String type, List<String> columns, List<List<String>> rows)
        throws SQLException {
      create("t", columns, Collections.nCopies(columns.size(), type), rows);
      return Target.named("t");
    }

    @Override
    protected boolean tellsCasesApart() {
      return EngineContract.this.tellsCasesApart();
    }
  }

  @Nested
  class Measuring extends MeasuringContract implements Engine {
    @Override
    protected Engine engine() {
      return this;
    }

    @Override
    public Datastore open(Clock now) {
      return engines().open("shop", owner(), LIMITS, now);
    }

    @Override
    public Target fill(Table table) throws SQLException {
      assumeFalse(table.holds(unstorable()), "The engine cannot hold such a value");
      assumeFalse(
          !tellsCasesApart() && table.names().containsAll(List.of("userId", "userid")),
          "The engine cannot hold such columns");
      create("t", table.names(), table.types(), table.rows());
      return Target.named("t");
    }

    @Override
    public Target count(int rows) throws SQLException {
      assumeTrue(rows <= mostRows(), "The engine takes too long over so many rows");
      execute("CREATE TABLE t AS " + hours(rows));
      return Target.named("t");
    }

    @Override
    public List<String> run(String query) throws SQLException {
      try (Connection connection = connectAsOwner();
          Statement statement = connection.createStatement()) {
        Session.RowReader<String> first = row -> row.getString(1);
        return first.readAll(statement.executeQuery(query));
      }
    }

    @Override
    public boolean refusesMisplacedAggregates() {
      return EngineContract.this.refusesMisplacedAggregates();
    }

    @Override
    public String quoted(String name) {
      return quote(name);
    }

    @Override
    public String failingCondition() {
      return failsOnText().orElseGet(Engine.super::failingCondition);
    }
  }

  private void assertHarmless(java.util.function.Consumer<Datastore> attempt) throws Exception {
    createOrders();
    List<Path> before = files();
    try (Datastore datastore = open(LIMITS)) {
      attempt.accept(datastore);

      assertRows(datastore, "orders", 3);
    }
    assertThat(files()).isEqualTo(before);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  private static String each(List<String> list, java.util.function.IntFunction<String> item) {
    return IntStream.range(0, list.size()).mapToObj(item).collect(joining(", ", " (", ")"));
  }
}
