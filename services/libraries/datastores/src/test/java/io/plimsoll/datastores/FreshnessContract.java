package io.plimsoll.datastores;

import static io.plimsoll.datastores.Targets.fresh;
import static io.plimsoll.datastores.Targets.read;
import static io.plimsoll.datastores.Targets.rowsOf;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.testing.TestClock;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How every engine and format reads a freshness column. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class FreshnessContract {
  protected abstract Datastore open(Clock clock);

  /**
   * Creates or replaces a container.
   *
   * @param type of each column, where the format has types
   * @param rows each with a value for each column, or NULL
   */
  protected abstract ReadTarget fill(String type, List<String> columns, List<List<String>> rows)
      throws Exception;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          timestamp   | 2026-03-04 09:00:00 | Asia/Tokyo       | 03-04T07:00 | PT7H    | 0
          timestamp   | 2026-03-04 09:00:00 | +09:00           | 03-04T07:00 | PT7H    | 0
          timestamp   | 2026-03-04 01:00:00 | UTC-03:30        | 03-04T07:00 | PT2H30M | 0
          timestamp   | 2026-03-08 01:30:00 | America/New_York | 03-08T12:30 | PT6H    | 0
          timestamp   | 2026-10-25 02:30:00 | Europe/Berlin    | 10-25T03:00 | PT2H30M | 0
          timestamp   | 2026-10-25 02:50:00;2026-10-25 03:00:00 | Europe/Berlin | 10-25T01:10 | PT20M | 1
          timestamp   | 2026-10-25 02:00:00;2026-10-25 02:50:00 | Europe/Berlin | 10-25T00:10 | PT10M | 1
          timestamp   | 2026-03-04 11:59:59.250;NULL | UTC     | 03-04T12:00 | PT0.75S | 0
          date        | 2026-03-03;2026-03-04;2026-03-05 | Asia/Tokyo | 03-04T07:00 | PT16H | 1
          date        | 2026-09-06          | America/Santiago | 09-06T05:00 | PT1H    | 0
          timestamptz | 2026-03-04 06:00:00+00 | Asia/Tokyo    | 03-04T07:00 | PT1H    | 0
          timestamptz | 2026-03-04T12:05:00Z | UTC             | 03-04T12:00 | PT0S    | 0
          timestamptz | 2026-03-04T11:45:00Z;2026-03-04T12:06:00Z;9999-12-31;infinity | UTC | 03-04T12:00 | PT15M | 3
          bigint | 1772604000;1772600400000;0;4000000000 | Asia/Tokyo | 03-04T07:00 | PT1H | 1
          bigint | 20260303;20260304 | Asia/Tokyo | 03-04T07:00 | PT16H | 0
          text | 2026-03-04T05:00:00Z;2026-03-04T06:30:00+02:00 | UTC  | 03-04T06:00 | PT1H  | 0
          text | 2026-03-04T05:00Z;2026-03-04 14:30;2026-03-05 | +09:00 | 03-04T06:00 | PT30M | 1
          text | 2026-03-04T02:15:00,5-0330;2026-03-04T14:30   | +09:00 | 03-04T06:00 | PT14M59.5S | 0
          text | 2026-10-25T02:30:00;0000-00-00 00:00:00 | Europe/Berlin | 10-25T03:00 | PT2H30M | 0
          """)
  void theAgeIsThatOfTheGreatestTimeThatIsNotAhead(
      String type, String values, String zone, String now, Duration age, long leftOut)
      throws Exception {
    ReadTarget target = fresh(column(type, values), "at", zone);
    MeasuredValue expected =
        MeasuredValue.of(
                Series.STALENESS,
                Ratio.of(BigDecimal.valueOf(age.toMillis())),
                ValueSource.FRESHNESS_COLUMN)
            .leavingOut(leftOut);
    try (Datastore datastore = open(new TestClock("2026-" + now + ":00Z"))) {
      assertThat(read(datastore, target, Series.STALENESS).withoutDetail().values())
          .containsExactly(expected);
      assertThat(
              read(datastore, target, Series.STALENESS, Series.ROW_COUNT).withoutDetail().values())
          .containsExactlyInAnyOrder(
              MeasuredValue.rowCount(split(values).size(), ValueSource.EXACT), expected);
      Reading shared =
          read(datastore, target, Series.STALENESS, Series.of(Metric.NULL_COUNT, "other"));
      assertThat(shared.withoutDetail().values()).hasSize(2).contains(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          timestamp | ''                       | NO_DATA | there are no rows
          timestamp | NULL;NULL                | NO_DATA | only NULLs
          timestamp | 2027-01-01 00:00:00;NULL | NO_DATA | five minutes ahead .1 left out
          text      | 2026-03-04;yesterday     | ERROR   | column 'at', of type .+, holds text
          text      | 2026-03-04;2026-02-30    | ERROR   | not an ISO 8601 time
          text      | 03/04/2026               | ERROR   | not an ISO 8601 time
          bigint    | 42                       | ERROR   | of type (?i)\\w*int\\w*, does not hold times
          """)
  void withoutAUsableTimeThereIsAReasonAndTheCountStands(
      String type, String values, Gap.Kind kind, String reason) throws Exception {
    ReadTarget target = fresh(column(type, values), "at", "UTC");
    try (Datastore datastore = open(new TestClock("2026-03-04T12:00:00Z"))) {
      Reading reading = read(datastore, target, Series.STALENESS, Series.ROW_COUNT);
      Gap gap = reading.gapOf(Series.STALENESS).orElseThrow();

      assertThat(rowsOf(reading)).isEqualTo(split(values).size());
      assertThat(reading.valueOf(Series.STALENESS)).isEmpty();
      assertThat(gap.kind()).isEqualTo(kind);
      assertThat(gap.reason()).containsPattern(reason).doesNotContain("yesterday", "02-30", "1772");
      assertThat(read(datastore, target, Series.STALENESS).gaps()).containsExactly(gap);
    }
  }

  /** Whether two columns' names may differ only in case. */
  protected boolean tellsCasesApart() {
    return true;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          userId | 1 |
          userid | 2 |
          SELECT | 3 |
          GRÖßE  | 4 |
          USERID |   | could mean 'userId' or 'userid'
          user   |   | has no column 'user'
          """)
  void aColumnMatchesExactlyElseAsTheOnlyMatchIgnoringCase(String name, Long days, String reason)
      throws Exception {
    if (!tellsCasesApart() && name.equalsIgnoreCase("userid")) {
      days = 1L;
    }
    ReadTarget container =
        fill(
            "date",
            List.of("userId", tellsCasesApart() ? "userid" : "other", "select", "größe"),
            List.of(List.of("2026-03-04", "2026-03-03", "2026-03-02", "2026-03-01")));
    try (Datastore datastore = open(new TestClock("2026-03-05T00:00:00Z"))) {
      Reading reading = read(datastore, fresh(container, name, "UTC"), Series.STALENESS);
      if (days == null) {
        assertThat(reading.gapOf(Series.STALENESS).orElseThrow().reason()).contains(reason);
      } else {
        assertThat(reading.valueOf(Series.STALENESS).orElseThrow().decimal().longValueExact())
            .isEqualTo(Duration.ofDays(days).toMillis());
      }
    }
  }

  private ReadTarget column(String type, String values) throws Exception {
    String other = type.equals("bigint") ? "1" : "2000-01-01";
    List<List<String>> rows = split(values).stream().map(at -> List.of(other, at)).toList();
    return fill(type, List.of("other", "at"), rows);
  }

  /** The rows as a SELECT that either engine can run, with the columns c0, c1 and so on. */
  protected static String select(String type, int width, List<List<String>> rows) {
    String none =
        IntStream.range(0, width)
            .mapToObj(i -> "CAST(NULL AS " + type + ") AS c" + i)
            .collect(joining(", ", "SELECT ", " WHERE false"));
    return rows.stream()
        .map(
            row ->
                row.stream()
                    .map(value -> "CAST(nullif('%s', 'NULL') AS %s)".formatted(value, type))
                    .collect(joining(", ", " UNION ALL SELECT ", "")))
        .collect(joining("", none, ""));
  }

  private static List<String> split(String values) {
    return values.isEmpty() ? List.of() : List.of(values.split(";"));
  }
}
