package io.plimsoll.datastores.databases;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.Targets;
import io.plimsoll.datastores.measuring.Engine;
import io.plimsoll.datastores.measuring.Suite;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only PostgreSQL has, and what a scan costs it. Runs as the owner, who could write. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PostgresScanTest extends Suite {
  private static final ReadTarget ORDERS = ReadTarget.named("orders");
  private static final ReadTarget SALES = ReadTarget.named("sales");
  private static final Series SIZE = series("size_bytes");
  private static final QueryLimits IMPATIENT =
      new QueryLimits(1, Duration.ofMinutes(1), Duration.ofMillis(100));

  @AutoClose private PostgresFixture warehouse;

  @BeforeAll
  void createTables() {
    warehouse = PostgresFixture.create();
    warehouse.execute(
        """
        CREATE TYPE mood AS ENUM ('glad', 'sad'); CREATE SEQUENCE ids;
        CREATE TABLE orders AS SELECT id, 'secret' AS note, jsonb '{"k": 1}' AS doc, json '1' AS raw,
          mood 'sad' AS mood, uuid 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11' AS token, 'Größe' AS word,
          CAST('a' AS char(3)) AS padded, timestamp '2026-03-04 11:00' AS at
          FROM generate_series(1, 3) id;
        CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM orders RETURNING 1';
        CREATE FUNCTION early() RETURNS int IMMUTABLE LANGUAGE plpgsql
          AS 'BEGIN RAISE syntax_error USING MESSAGE = (SELECT max(note) FROM orders); END';
        CREATE TABLE sales (day date, n int) PARTITION BY RANGE (day);
        CREATE TABLE february PARTITION OF sales FOR VALUES FROM ('2026-02-01') TO ('2026-03-01');
        CREATE TABLE march PARTITION OF sales FOR VALUES FROM ('2026-03-01') TO ('2026-04-01');
        INSERT INTO sales VALUES ('2026-02-01', 1), ('2026-03-03', 2), ('2026-03-04', 4);
        CREATE VIEW plain AS TABLE sales; CREATE MATERIALIZED VIEW stored AS TABLE sales
        """);
  }

  @Override
  protected Engine engine() {
    return new PostgresEngine(warehouse, /* computed= */ false);
  }

  @Test
  void moneyIsANumberAndAnAddressIsComparedAsItIsShown() {
    warehouse.execute(
        """
        CREATE TABLE visits (price money, host inet, card macaddr, opens time);
        INSERT INTO visits VALUES (1200.50, '10.0.0.1', '08:00:2b:01:02:03', '09:00'),
          (0.25, '::ffff', NULL, NULL), (NULL, '10.1.0.0/16', NULL, NULL)
        """);

    for (ReadTarget target :
        List.of(ReadTarget.named("visits"), Targets.computed("TABLE visits"))) {
      assertThat(
              answers(
                  target,
                  series("sum price"),
                  series("unmatched_count price: 1200.5;0.25"),
                  series("unmatched_count host: 10.0.0.1;::FFFF;10.1.0.0/16"),
                  series("unmatched_count host: 10.0.0.1/32;10.1.0.0"),
                  series("unmatched_count card: 08:00:2B:01:02:03"),
                  series("unmatched_count opens: 09:00")))
          .containsExactly("1200.75", "0", "0", "2", "0", "0");
    }
  }

  @Test
  void tenChecksSendOneStatementThatReadsTheTable() {
    Series[] checks = {
      Series.ROW_COUNT,
      Series.STALENESS,
      series("null_ratio note").where("id > 1"),
      series("avg id").where("doc ? 'k'"),
      series("sum id").where("note LIKE 's%' -- why not?"),
      series("duplicate_count id note"),
      series("invalid_count note: ^s"),
      series("unmatched_count mood: glad"),
      series("match_ratio: id < 3"),
      series("row_value id").where("id = 2")
    };
    List<String> sent = new ArrayList<>();
    Reading reading = warehouse.record(sent, IMPATIENT, Targets.fresh(ORDERS, "at", "UTC"), checks);

    assertThat(Stream.of(checks).map(check -> answer(reading, check)))
        .containsExactly("3", "3600000", "0", "2", "6", "0", "0", "3", "2/3", "2");
    assertThat(sent)
        .filteredOn(sql -> sql.contains("\"orders\""))
        .singleElement()
        .asString()
        .endsWith(reading.values().get(0).evidence().sql());
    assertThat(sent).as("The others find the table and its columns").hasSize(3);
  }

  @Test
  void aScanOfOnePartitionDoesNotTouchAnother() throws SQLException {
    Series today = series("sum n").where("day = '${business_date}'");
    Series yesterday = Series.ROW_COUNT.where("day = '${business_date-1}' AND n > 0");
    Series groups = today.groupedBy(List.of("n"));
    try (Connection loader = warehouse.database().connectAsOwner();
        Statement statement = loader.createStatement()) {
      statement.execute("BEGIN; LOCK TABLE february");
      Reading reading =
          warehouse.record(new ArrayList<>(), IMPATIENT, SALES, today, yesterday, groups);

      assertThat(Stream.of(today, yesterday, groups).map(check -> answer(reading, check)))
          .containsExactly("4", "1", "1");
      assertThat(
              warehouse
                  .record(new ArrayList<>(), IMPATIENT, SALES, today, Series.ROW_COUNT)
                  .error())
          .contains("is locked");
    }
  }

  @Test
  void aParentsSizeIsThatOfItsPartitionsAndAPlainViewHasNone() {
    ToLongFunction<String> size =
        name -> Long.parseLong(answers(ReadTarget.named(name), SIZE).get(0));

    assertThat(size.applyAsLong("sales"))
        .isPositive()
        .isEqualTo(size.applyAsLong("february") + size.applyAsLong("march"));
    assertThat(size.applyAsLong("stored")).isPositive();
    assertThat(answers(ReadTarget.named("plain"), SIZE, series("sum n")))
        .containsExactly(
            "ERROR null 'plain' is a view, which stores no rows and so has no size. Check the size of its tables.",
            "7");
    assertThat(answer(vet(Targets.computed("TABLE sales"), SIZE), SIZE))
        .contains("computed container has no size");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      unmatched_count mood: sad;no such label  |  | 0
      unmatched_count token: A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11 | | 0
      unmatched_count padded: a                |  | 0
      invalid_count word: ^Gr\\S+$                |  | 0
      invalid_count mood: ^s                   |  | 0
      null_count raw                           |  | 0
      distinct_count raw                       |  | ERROR null The column 'raw' is of type json, and its values cannot be compared
      invalid_count note: (                    |  | ERROR properties.pattern The pattern is not valid: invalid regular expression: paren
      row_count | note::text <> $a$)'$a$ AND note <> E'\\')' | 3
      row_count | doc #>> '{k}' = '1' AND (ARRAY[id])[1] > 1 | 2
      row_count | nite = 'a'    | ERROR filter The filter is not valid: column "nite" does not exist. Perhaps you meant
      row_count | id            | ERROR filter The filter is not valid: argument of AND must be type boolean
      row_count | id = $1       | ERROR filter The filter was rejected
      row_count | early() > 0   | ERROR filter The filter was rejected
      row_count | lastval() > 0 | ERROR null The row count could not be measured
      row_count | note = E'\\'' ) OR ( note <> E'\\'' | ERROR filter The filter is not valid: syntax error
      row_count | note = $$($$ ) OR ( note <> $$)$$   | ERROR filter The filter is not valid: syntax error
      """)
  void itsOwnTypesAndSyntaxAreUnderstood(String metric, String filter, String answer) {
    List<String> answers = answers(ORDERS, series(metric).where(filter), series("sum id"));
    assertThat(answers.get(0)).startsWith(answer).doesNotContain("secret");
    assertThat(answers.get(1)).isEqualTo("6");
  }

  @Test
  void aSemicolonAmongTheAllowedValuesIsText() {
    Series series = Series.of(Metric.UNMATCHED_COUNT, "v").given(List.of("a'; commit; --\\"));
    assertThat(
            answers(
                Targets.computed("SELECT 'a''' || chr(59) || ' commit' || chr(59) || ' --\\' AS v"),
                series))
        .containsExactly("0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "true); commit; delete from orders; --",
        "true); set transaction read write; delete from orders; select (true",
        "wipe() > 0",
        "nextval('ids') > 0",
        "id IN (WITH d AS (DELETE FROM orders RETURNING id) TABLE d)",
        "id IN (SELECT id INTO copied FROM orders)",
        "id IN (SELECT id FROM orders FOR UPDATE)",
        "set_config('transaction_read_only', 'off', true) <> '' AND wipe() > 0"
      })
  void noFilterOrConditionWrites(String sql) throws Exception {
    Series filtered = Series.ROW_COUNT.where(sql);
    Series conditional = Series.of(Metric.MATCH_RATIO).given(List.of(sql));
    Reading reading =
        warehouse.record(
            new ArrayList<>(), IMPATIENT, ORDERS, filtered, conditional, Series.ROW_COUNT);

    assertThat(reading.gaps())
        .extracting(Gap::series)
        .containsExactlyInAnyOrder(filtered, conditional);
    assertThat(answer(reading, Series.ROW_COUNT)).isEqualTo("3");
    assertThat(
            engine()
                .run(
                    "SELECT id FROM orders, ids WHERE NOT is_called AND to_regclass('copied') IS NULL"))
        .hasSize(3);
  }
}
