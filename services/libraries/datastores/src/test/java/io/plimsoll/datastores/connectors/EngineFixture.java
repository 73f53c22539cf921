package io.plimsoll.datastores.connectors;

import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static io.plimsoll.datastores.Targets.computed;
import static io.plimsoll.datastores.Targets.read;
import static io.plimsoll.datastores.Targets.rowsOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.datastores.Connectors;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreContract;
import io.plimsoll.datastores.DatastoreFolders;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.aggregates.AggregateReader;
import io.plimsoll.datastores.measuring.Engine;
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
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the suites need to know of an engine, and the tables that they put in it. */
abstract class EngineFixture extends DatastoreContract {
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

  /** A name as the engine keeps it. */
  protected String stored(String name) {
    return name;
  }

  /** Whether {@link #stored} applies to columns too. */
  protected boolean foldsColumnNames() {
    return false;
  }

  protected boolean reusesAnswers() {
    return false;
  }

  protected boolean hasIndexes() {
    return true;
  }

  protected boolean tellsCasesApart() {
    return false;
  }

  protected boolean refusesMisplacedAggregates() {
    return true;
  }

  /** Fewer than a million keep the build short; -Dgroups.tested=1000000 tries them all. */
  protected int manyGroups() {
    return Integer.getInteger("groups.tested", 40_000);
  }

  protected Connectors connectors() {
    return new Connectors(
        new DatastoreFolders(home, home.resolve("plugins"), home.resolve("spill")));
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
    return open(account, limits, clock);
  }

  protected Datastore open(Credentials account, QueryLimits limits, Clock now) {
    return connectors().openDatabase("shop", account, limits, now);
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
  protected String endlessFilter() throws SQLException {
    return "(SELECT count(*) FROM %s) > 0".formatted(quote(endless()));
  }

  @Override
  protected boolean isBusy() throws SQLException {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(frame -> frame.getClassName().equals(AggregateReader.class.getName()));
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
      Reading reading = read(datastore, ReadTarget.named(container), series);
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
          ReadTarget target = computed(select.replace("HOME", home.toString()));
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
          Reading reading = read(datastore, ReadTarget.named("orders"), Series.ROW_COUNT, filtered);
          assertThat(rowsOf(reading)).isEqualTo(3);
          assertThat(reading.gapOf(filtered).orElseThrow().reason())
              .contains(reason)
              .doesNotContain("secret");
        });
  }

  void assertHarmless(Consumer<Datastore> attempt) throws Exception {
    createOrders();
    List<Path> before = files();
    try (Datastore datastore = open(LIMITS)) {
      attempt.accept(datastore);

      assertRows(datastore, "orders", 3);
    }
    assertThat(files()).isEqualTo(before);
  }

  List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  static String each(List<String> list, IntFunction<String> item) {
    return IntStream.range(0, list.size()).mapToObj(item).collect(joining(", ", " (", ")"));
  }
}
