package io.plimsoll.datastores.measuring;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each metric means. */
public abstract class MetricsContract extends Suite {
  private static final String COLUMNS = "id bigint, note text, n numeric";
  private static final String ROWS = "1,a,1.50;2,a,1.50;3,a,NULL;4,b,NULL;5,NULL,4;6,NULL,-2";

  /** Each metric, then its value over all rows, over those with an id above 2, and over none. */
  private static final List<String> VALUES =
      """
      row_count                          | 6   | 4    | 0
      match_ratio: n > 0                 | 0.5 | 0.25 | NO_DATA
      null_count note                    | 2   | 2    | 0
      null_ratio note                    | 2/6 | 0.5  | NO_DATA
      distinct_count note                | 2   | 2    | 0
      distinct_count note n              | 5   | 4    | 0
      distinct_ratio note                | 2/6 | 0.5  | NO_DATA
      duplicate_count note               | 4   | 2    | 0
      duplicate_count note n             | 1   | 0    | 0
      duplicate_ratio note               | 4/6 | 0.5  | NO_DATA
      min n                              | -2  | -2   | NO_DATA
      max id                             | 6   | 6    | NO_DATA
      avg n                              | 1.25 | 1   | NO_DATA
      sum n                              | 5   | 2    | NO_DATA
      unmatched_count note: b;c          | 3   | 1    | 0
      unmatched_distinct_count note: c   | 2   | 2    | 0
      group_count note                   | 3   | 3    | 0
      group_count note n                 | 5   | 4    | 0
      """
          .lines()
          .toList();

  @Test
  void eachMetricHasItsValueAloneAndInASharedStatement() throws Exception {
    ReadTarget target = fill(COLUMNS, ROWS);
    List<String> filters = Arrays.asList(null, "id > 2", "id > 9");
    Map<Series, String> expected = new LinkedHashMap<>();
    for (String line : VALUES) {
      String[] cells = line.split(" *[|] *", -1);
      for (int i = 0; i < filters.size(); i++) {
        expected.put(series(cells[0]).where(filters.get(i)), cells[i + 1]);
      }
    }
    List<Predicate<Series>> surveys =
        List.of(
            series -> true,
            series -> series.filter() != null,
            series -> "id > 2".equals(series.filter()));
    for (Predicate<Series> asked : surveys) {
      ReadingRequest readingRequest =
          ReadingRequest.of(expected.keySet().stream().filter(asked).toList());
      Reading reading = read(target, readingRequest);
      assertThat(readingRequest.series())
          .allSatisfy(
              series ->
                  assertThat(answer(reading, series).split(" ", 2)[0])
                      .isEqualTo(expected.get(series)));
      assertThat(reading.values().stream().map(value -> value.evidence().sql()).distinct())
          .hasSize(engine().reusesAnswers() && asked.test(Series.ROW_COUNT) ? 2 : 1)
          .doesNotContainNull();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      bigint  | 9000000000000000000;9000000000000000000 | sum x | 0..                | PASSED | 18000000000000000000
      bigint  | 9000000000000000000;9000000000000000001 | avg x | ..9000000000000000000 | FAILED | 9000000000000000000.5
      bigint  | 9007199254740993 | max x       | ..9007199254740992 | FAILED       | 9007199254740993
      numeric | 0.10;0.20        | sum x       | ..0.3              | PASSED       | 0.3
      real    | 0.1              | max x       | ..0.1              | PASSED       | 0.1
      real    | 16777216;1;1     | sum x       | 16777218..         | PASSED       | 16777218
      bigint  | NULL;NULL        | sum x       | 0..                | NOT_ASSERTED |
      bigint  | NULL;NULL        | avg x       | 0..                | NOT_ASSERTED |
      bigint  | NULL;NULL        | null_ratio x | ..0.5             | FAILED       | 1
      bigint  | ''               | max x       | 0..                | NOT_ASSERTED |
      bigint  | ''               | null_count x | 1..               | FAILED       | 0
      bigint  | 7                | row_value x | 7..7               | PASSED       | 7
      bigint  | 7;7              | row_value x | 7..7               | NOT_ASSERTED |
      bigint  | 7;NULL           | row_value x | 7..7               | NOT_ASSERTED |
      bigint  | NULL             | row_value x | 7..7               | NOT_ASSERTED |
      bigint  | ''               | row_value x | 7..7               | NOT_ASSERTED |
      """)
  void arithmeticIsExactAndWhatHasNoValueNeverPasses(
      String type,
      String values,
      String metric,
      String limits,
      Outcome outcome,
      BigDecimal observed)
      throws Exception {
    Finding finding = judge(column(type, values), series(metric), range(limits));
    assertThat(finding.outcome()).as(finding.message()).isEqualTo(outcome);
    assertThat(finding.observed()).isEqualTo(observed);
  }

  @Test
  void nullsAreNoDistinctValuesAndTheSentenceSaysHowManyThereAre() throws Exception {
    ReadTarget target = fill(COLUMNS, ROWS);
    assertThat(judge(target, series("duplicate_count note"), range("..0")).message())
        .contains("is 4 (2 are NULL)");
    assertThat(judge(target, series("distinct_count note"), range("..0")).message())
        .contains("is 2 (2 are NULL)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      bigint | 1,NULL;1,NULL;1,2       | 1
      bigint | NULL,NULL;NULL,NULL     | 1
      bigint | 1,NULL;NULL,1;1,11;11,1 | 0
      text   | a,NULL;a,null;a b,c;a,b c | 0
      """)
  void overSeveralFieldsACombinationThatHoldsNullIsAValue(
      String type, String rows, String duplicates) throws Exception {
    ReadTarget target =
        fill("id bigint, a %1$s, b %1$s".formatted(type), "0," + rows.replace(";", ";0,"));
    assertThat(answers(target, series("duplicate_count a b"))).containsExactly(duplicates);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      text    | a;A;b;NULL       | unmatched_count x: a;b            | 1
      text    | it's;x;100%s     | unmatched_count x: it's;100%s;') OR ('1'='1 | 1
      text    | 01;1;x           | unmatched_count x: 1              | 2
      bigint  | 1;2;3;3;NULL     | unmatched_count x: 1.0;2.5;two    | 3
      bigint  | 1;2;NULL         | unmatched_count x: 1) OR (1=1     | 2
      numeric | 1.50;2           | unmatched_count x: 1.5;2          | 0
      real    | 0.1;0.2          | unmatched_count x: 0.1            | 1
      boolean | true;false;false | unmatched_count x: TRUE           | 2
      boolean | true;false;NULL  | unmatched_count x: 0;1            | 0
      date    | 2026-03-04;2026-03-05 | unmatched_count x: 2026-03-04 | 1
      text    | abc;b;B;NULL     | invalid_count x: b                | 1
      text    | abc;b;it's       | invalid_count x: ^b$              | 2
      text    | a.c;abc;it's     | invalid_count x: [.']             | 1
      text    | 東京;京都        | invalid_count x: ^.京$            | 1
      bigint  | 13800138000;12   | invalid_count x: ^1[0-9]{10}$     | 1
      date    | 2026-03-04;NULL  | invalid_count x: ^2026-03-04$     | 0
      """)
  void allowedValuesAndPatternsStayTextAndSkipNulls(
      String type, String values, String metric, String count) throws Exception {
    assertThat(answers(column(type, values), series(metric))).containsExactly(count);
  }

  @Test
  void aBackslashIsTextOrIsRefused() throws Exception {
    assertThat(answers(column("text", "a\\;\\';b"), series("unmatched_count x: a\\;\\'")).get(0))
        .matches("1|ERROR null .* cannot express text that holds a backslash.*");
  }

  @TestFactory
  Stream<DynamicTest> aValueThatIsNotFiniteIsAnError() {
    Map<String, String> metrics =
        Map.of(
            "1;3;NaN",
            "avg x",
            "1;3;Infinity",
            "avg x",
            "1;-Infinity",
            "min x",
            "1e308;1e308",
            "sum x");
    return eachHeld(
        metrics.keySet().stream().sorted(),
        values -> {
          Finding finding =
              judge(column("float8", values), series(metrics.get(values)), range("0.."));
          assertThat(finding.outcome()).as(finding.message()).isEqualTo(Outcome.ERROR);
          assertThat(finding.observed()).isNull();
        });
  }

  @Test
  void aColumnThatIsAKeywordIsFoundInAnyLetterCase() throws Exception {
    assertThat(answers(fill("id bigint, select bigint", "1,NULL;2,1"), series("null_count SELECT")))
        .containsExactly("1");
  }

  @TestFactory
  Stream<DynamicTest> whereCasesDifferAColumnMatchesExactlyElseAsTheOnlyMatch() {
    return Stream.of(DynamicTest.dynamicTest("userId and userid", this::assertCasesAreToldApart))
        .filter(test -> engine().tellsCasesApart());
  }

  private void assertCasesAreToldApart() throws Exception {
    ReadTarget target =
        fill(
            "select bigint, userId bigint, userid bigint",
            "NULL,NULL,1;1,NULL,NULL;1,1,NULL;1,1,NULL");
    List<String> answers =
        answers(
            target,
            Stream.of("SELECT", "userId", "userid", "USERID")
                .map(name -> series("null_count " + name))
                .toArray(Series[]::new));
    assertThat(answers.subList(0, 3)).containsExactly("1", "2", "3");
    assertThat(answers.get(3)).startsWith("ERROR fields").contains("'userId' or 'userid'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      null_count note         |        | 5 6
      null_ratio n            | id > 3 | 4
      invalid_count note: ^a  |        | 4
      unmatched_count note: b | id > 1 | 2 3
      match_ratio: n > 0      |        | 3 4 6
      duplicate_count note    | id < 6 | 1 2 3 5
      duplicate_ratio note n  |        | 1 2
      """)
  void theQueryForFailingRowsListsThem(String metric, String filter, String ids) throws Exception {
    Series series = series(metric).where(filter);
    SqlEvidence evidence = measure(fill(COLUMNS, ROWS), SeriesRequest.of(series)).evidence();
    assertThat(engine().run(evidence.failingRowsSql())).containsExactlyInAnyOrder(ids.split(" "));
  }

  /** With a second column, as a row of only NULLs is no row in CSV. */
  private ReadTarget column(String type, String values) throws Exception {
    return fill("id bigint, x " + type, values.isEmpty() ? "" : "0," + values.replace(";", ";0,"));
  }
}
