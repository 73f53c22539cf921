package io.plimsoll.core.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.input.Fields;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaBaselineTest {
  private static final Instant NOW = Instant.parse("2026-01-05T00:00:00Z");

  private static TableSchema schema(String columns) {
    return new TableSchema(
        Stream.of(columns.split("; ", -1))
            .map(it -> it.split(" ", 2))
            .map(it -> SchemaColumn.declared(it[0], it[1]))
            .toList());
  }

  private static List<String> clauses(SchemaBaseline.Step step) {
    return step.problems().stream().map(SchemaReport.Problem::clause).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          integer | bigint | false
          bigint | integer | true
          int(11) | int(10) unsigned | true
          int unsigned | bigint | false
          integer | numeric(12,2) | false
          bigint | numeric(12,2) | true
          integer | double precision | false
          numeric(10,2) | numeric(12,2) | false
          numeric(10,2) | numeric(10,4) | true
          numeric(10,2) | numeric | false
          numeric | integer | true
          real | double precision | false
          DOUBLE | FLOAT | true
          character varying(20) | character varying(40) | false
          character varying(20) | text | false
          text | character varying(20) | true
          integer | text | true
          timestamp(3) with time zone | timestamp with time zone | false
          timestamp with time zone | timestamp without time zone | true
          timestamp without time zone | date | true
          json | jsonb | false
          uuid | text | true
          integer[] | bigint[] | false
          integer[] | integer | true
          enum('a','b') | enum('a','b','c,d') | false
          enum('a','b') | enum('a') | true
          STRUCT(a INTEGER, b DECIMAL(4,1)) | STRUCT(a BIGINT, c DATE, b DECIMAL(4,1)) | false
          STRUCT(a INTEGER, b DATE) | STRUCT(a INTEGER) | true
          """)
  void onlyANarrowerTypeOrAnotherFamilyBreaks(String from, String to, boolean breaks) {
    assertThat(SchemaBaseline.of(schema("a " + from)).after(schema("a " + to), NOW).problems())
        .hasSize(breaks ? 1 : 0);
  }

  @Test
  void aRenameIsKnownByItsPlaceAndTypeOrByItsName() {
    SchemaBaseline.Step step =
        SchemaBaseline.of(schema("note date; id int; total int; email text; zip int"))
            .after(schema("id int; amount int; zip int; paid bool; customer_email text"), NOW);

    assertThat(clauses(step))
        .containsExactly(
            "has lost the column 'note'.",
            "has lost the column 'total', which seems to have been renamed to 'amount'.",
            "has lost the column 'email', which seems to have been renamed to 'customer_email'.",
            "has a new column, 'paid' (bool).");
  }

  @Test
  void eachChangeIsAcceptedThreeDaysAfterItWasFirstSeen() {
    SchemaBaseline baseline =
        SchemaBaseline.of(schema("a int; b int; c int"))
            .after(schema("a int; x int; c int"), NOW)
            .baseline();
    TableSchema later = schema("a int; x int");
    SchemaBaseline.Step second = baseline.after(later, NOW.plus(Duration.ofDays(2)));

    assertThat(clauses(second)).hasSize(2);
    assertThat(clauses(second.baseline().after(later, NOW.plus(Duration.ofDays(4)))))
        .containsExactly("has lost the column 'c'.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bigint | number | true
          bigint | INT | true
          numeric(10,2) | integer | false
          character varying(20) | varchar | true
          character varying(20) | string | true
          timestamp with time zone | timestamp | true
          date | timestamp | false
          uuid | uuid | true
          uuid | inet | false
          text | number | false
          """)
  void aRequiredTypeIsMatchedByItsFamily(String actual, String wanted, boolean met) {
    RequiredColumns required =
        RequiredColumns.from(Fields.of(Map.of("columns", Map.of("A", wanted))));

    assertThat(required.unmetBy(schema("a " + actual), NOW)).hasSize(met ? 0 : 1);
  }
}
