package io.plimsoll.datastores.files;

import static io.plimsoll.datastores.Targets.columnsOf;
import static io.plimsoll.datastores.Targets.computed;
import static io.plimsoll.datastores.Targets.estimated;
import static io.plimsoll.datastores.Targets.fresh;
import static io.plimsoll.datastores.Targets.read;
import static io.plimsoll.datastores.Targets.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSelectTest {
  private static final String ORDERS = "id,city,at\n1,10,2026-03-04\n2,10,2026-03-03\n3,11,\n";

  private FolderFixture lake;
  @AutoClose private Datastore datastore;

  @BeforeEach
  void createLake(@TempDir Path home) throws Exception {
    lake = new FolderFixture(home);
    lake.write("orders.csv", ORDERS);
    lake.write("people/a.jsonl", "{\"name\": \"secret\", \"home\": {\"city\": 10}}");
    lake.writeParquet("dim/cities.parquet", "SELECT 10 AS city");
    lake.write("../outside.csv", "a\nsecret\n");
    Files.createSymbolicLink(lake.root().resolve("link.csv"), home.resolve("outside.csv"));
    datastore = lake.open(new TestClock("2026-03-04T06:00:00Z"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT * FROM 'orders.csv' JOIN 'dim/*.parquet' USING (city)                  | 2
          FROM 'orders.csv' JOIN 'dim/cities.parquet' ON orders.city = cities.city      | 2
          FROM orders.csv o, people WHERE o.city = CAST(people.home.city AS int)        | 2
          FROM 'orders.csv' WHERE id > 1 -- who's left?                                 | 2
          SELECT 'why?', '{fn now()}', {'a': 1.10}, 'größe' FROM 'orders.csv';          | 3
          WITH dim AS (FROM dim) FROM 'orders.csv' WHERE city NOT IN (FROM dim)         | 1
          WITH RECURSIVE n AS (SELECT 1 i UNION SELECT i + 1 FROM n WHERE i < 4) FROM n | 4
          FROM read_csv('orders.csv', header = false) UNION ALL BY NAME FROM range(2)   | 6
          FROM read_parquet('dim/*.parquet'), unnest([1, 2])                            | 2
          """)
  void aSelectNamesFilesBelowTheRoot(String select, long rows) {
    assertThat(rowsOf(read(datastore, computed(select), Series.ROW_COUNT))).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT id, FROM WHERE                                         | syntax error
          SELECT cty FROM 'orders.csv'                                  | "cty" not found
          FROM 'order.csv'                                              | no file at 'order.csv'
          FROM people WHERE CAST(name AS int) > 0                       | while the SELECT ran
          FROM people WHERE error(name)                                 | while the SELECT ran
          SELECT 1) UNION (SELECT 2                                     | syntax error
          SELECT 1; COPY (SELECT 1) TO 'ROOT/orders.csv'                | no semicolon
          COPY (SELECT 1) TO 'ROOT/orders.csv'                          | only reads
          WITH w AS (COPY (SELECT 1) TO 'ROOT/orders.csv') SELECT 1     | only reads
          ATTACH 'ROOT/new.db'                                          | only reads
          FROM "QUERY"('COPY (SELECT 1) TO ''ROOT/orders.csv''')        | may not use
          FROM json_execute_serialized_sql('{}')                        | may not use
          SELECT json_serialize_plan('COPY (SELECT 1) TO ''ROOT/n''')   | may not use
          FROM enable_logging(storage = 'file', storage_path = 'ROOT')  | may not use
          FROM '../outside.csv'                                         | leads outside
          FROM 'link.csv'                                               | leads outside
          FROM read_csv('*.csv')                                        | leads outside
          FROM read_csv('ROOT/../' + 'outside.csv')                     | one path or glob
          WITH "ROOT/../spill/a.csv" AS (SELECT 1) FROM 'ROOT/../spill/a.csv' | leads outside
          SELECT (FROM glob('ROOT/../spill/**'))                        | may not use
          FROM duckdb_temporary_files                                   | no file at
          """)
  void anyOtherSelectIsRefusedAndWritesNothing(String select, String reason) throws IOException {
    ReadTarget target = computed(select.replace("ROOT", lake.root().toString()));
    List<Path> before = files();

    assertThat(read(datastore, target, Series.ROW_COUNT).error())
        .contains(reason)
        .doesNotContain("secret");
    assertThat(datastore.describe(target, new Cancellation()).reading().error()).contains(reason);
    assertThat(files()).isEqualTo(before);
    assertThat(lake.root().resolve("orders.csv")).hasContent(ORDERS);
  }

  @Test
  void aValueThatTheFirstRowsDidNotForetellIsNotRounded() throws IOException {
    lake.write("late.csv", "n\n" + "1\n".repeat(20_000) + "1.4\n");
    assertThat(rowsOf(read(datastore, computed("FROM 'late.csv' WHERE n > 1"), Series.ROW_COUNT)))
        .isEqualTo(1);
  }

  @Test
  void aSelectHasColumnsAndAFreshnessColumn() {
    ReadTarget target = fresh(computed("SELECT id, \"at\" FROM 'orders.csv'"), "AT", "UTC");

    assertThat(columnsOf(datastore.profile(target, new Cancellation())))
        .containsExactly("id BIGINT: 0 3 1 3 2", "at DATE: 1 2 2026-03-03 2026-03-04 -");
    assertThat(read(datastore, estimated(target), Series.ROW_COUNT, Series.STALENESS).values())
        .extracting(value -> value.decimal().longValueExact(), MeasuredValue::source)
        .containsExactly(
            tuple(3L, ValueSource.EXACT), tuple(21_600_000L, ValueSource.FRESHNESS_COLUMN));
  }

  @Test
  void aFreshnessColumnThatFailsLeavesTheCountStanding() {
    ReadTarget target = fresh(computed("SELECT CAST(name AS date) AS d FROM people"), "d", "UTC");
    Reading reading = read(datastore, target, Series.ROW_COUNT, Series.STALENESS);

    assertThat(rowsOf(reading)).isEqualTo(1);
    assertThat(reading.firstError().orElseThrow()).contains("'d'").doesNotContain("secret");
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(lake.root())) {
      return files.sorted().toList();
    }
  }
}
