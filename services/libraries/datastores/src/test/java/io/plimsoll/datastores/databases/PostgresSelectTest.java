package io.plimsoll.datastores.databases;

import static io.plimsoll.datastores.Targets.columnsOf;
import static io.plimsoll.datastores.Targets.computed;
import static io.plimsoll.datastores.Targets.fresh;
import static io.plimsoll.datastores.Targets.read;
import static io.plimsoll.datastores.Targets.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import java.time.Clock;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs as the owner, so that only Plimsoll stands between a SELECT and a write. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PostgresSelectTest {
  private static final String UNTOUCHED =
      "SELECT FROM orders, ids WHERE NOT is_called AND to_regclass('copied') IS NULL";

  private PostgresFixture warehouse;
  private Datastore datastore;

  @BeforeAll
  void createTables() {
    warehouse = PostgresFixture.create();
    warehouse.execute(
        """
        CREATE TABLE orders AS SELECT id, 'secret' AS note, jsonb '{"k": 1}' AS doc
          FROM generate_series(1, 3) id;
        CREATE TABLE lines AS SELECT 1 AS id; CREATE SEQUENCE ids;
        CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM orders RETURNING 1';
        CREATE FUNCTION early() RETURNS int IMMUTABLE LANGUAGE plpgsql
          AS 'BEGIN RAISE syntax_error USING MESSAGE = (SELECT max(note) FROM orders); END'
        """);
    datastore =
        PostgresFixture.open(
            new Credentials(warehouse.database().ownerUrl(), null, null),
            PostgresFixture.LIMITS,
            Clock.systemUTC());
  }

  @AfterAll
  void dropTables() {
    if (datastore != null) {
      datastore.close();
      warehouse.close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT * FROM orders o JOIN lines l ON l.id = o.id                    | 1
          SELECT * FROM orders WHERE id > 1 -- who's left?                      | 2
          SELECT * FROM orders WHERE doc ? 'k' AND note NOT IN ('why?', '5%s'); | 3
          SELECT 1 WHERE length('{fn now()}') = 10 AND $a$)'$a$ = ')'''         | 1
          WITH few AS (TABLE orders LIMIT 2) SELECT FROM few                    | 2
          SELECT 1 AS U&"a\\003b COMMIT"                                        | 1
          """)
  void aSelectReachesTheDatabaseAsWritten(String select, long rows) {
    assertThat(rowsOf(read(datastore, computed(select), Series.ROW_COUNT))).isEqualTo(rows);
    assertThat(rowsOf(datastore.profile(computed(select), new Cancellation()).reading()))
        .isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT 1,\\nnot FROM orders                               | at or near "FROM" in line 2
          SELECT nite FROM orders                                   | the column "orders.note"
          SELECT * FROM nothing                                     | "nothing" does not exist
          SELECT 'open                                              | unterminated quoted string
          SELECT {fn now()}                                         | syntax error
          SELECT 1 WHERE 1 = $1                                     | has a parameter
          SELECT 1 FROM orders WHERE CAST(note AS int) > 0          | SQLSTATE 22P02
          SELECT 1 WHERE early() > 0                                | raised an error
          SELECT 1) AS a, (TABLE orders                             | syntax error
          SELECT true); commit; delete from orders; --              | no semicolon
          DELETE FROM orders RETURNING id                           | only reads
          WITH d AS (DELETE FROM orders RETURNING id) TABLE d       | only reads
          SELECT * INTO copied FROM orders                          | INTO is not allowed
          SELECT 1 WHERE wipe() > 0                                 | tries to write
          SELECT nextval('ids')                                     | tries to write
          SELECT * FROM orders FOR UPDATE                           | tries to write
          SELECT set_config('transaction_read_only', 'off', true), wipe() | SQLSTATE 25001
          """)
  void anyOtherSelectIsRefusedAndWritesNothing(String select, String reason) {
    ReadTarget target = computed(select.replace("\\n", "\n"));

    assertThat(read(datastore, target, Series.ROW_COUNT).error())
        .contains(reason)
        .doesNotContain("secret");
    assertThat(datastore.describe(target, new Cancellation()).reading().error()).contains(reason);
    assertThat(rowsOf(read(datastore, computed(UNTOUCHED), Series.ROW_COUNT))).isEqualTo(3);
  }

  @Test
  void aJoinMayRepeatAColumnsName() {
    ReadTarget join = computed("SELECT o.id, l.id, doc FROM orders o LEFT JOIN lines l USING (id)");

    assertThat(columnsOf(datastore.profile(join, new Cancellation())))
        .containsExactly("id integer: 0 3 1 3 2", "id integer: 2 1 1 1 1", "doc jsonb: 0 1 - - -");
    assertThat(
            read(datastore, fresh(join, "id", "UTC"), Series.STALENESS).firstError().orElseThrow())
        .contains("names several columns");
  }
}
