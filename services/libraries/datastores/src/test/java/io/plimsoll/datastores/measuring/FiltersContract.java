package io.plimsoll.datastores.measuring;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.datastores.Targets;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How filters are run, and how a check that is written wrongly is told apart from the others. */
public abstract class FiltersContract extends Suite {
  private static final Series SUM = series("sum n");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      note LIKE '5%' OR note IN ('why?', 'a:b', 'it''s') | 15
      n > 1 -- who's left?                 | 30
      n > 1 /* it's ) odd */ AND n < 8     | 6
      note = ')' OR note = '{fn now()}'    | 16
      n = 1 OR n = 2;                      | 3
      n IN (SELECT 4)                      | 4
      """)
  void aFilterReachesTheEngineAsItWasWritten(String filter, String sum) throws Exception {
    ReadTarget target = notes();
    assertThat(answers(target, SUM.where(filter), SUM)).containsExactly(sum, "31");
    assertThat(answers(target, SUM.where(filter), SUM.where("n = 1"))).containsExactly(sum, "1");
    assertThat(vet(target, SUM.where(filter), SUM).gaps()).isEmpty();
  }

  @Test
  void aSubqueryIsTheWhereOfAStatementOfItsOwn() throws Exception {
    String unlisted = "NOT EXISTS (SELECT 1 FROM (SELECT 4 AS m) listed WHERE listed.m = n)";
    Series share = series("match_ratio: " + unlisted).where("n > 1");
    Reading reading = read(notes(), SUM, SUM.where(unlisted), share, SUM.where("n = 1"));

    assertThat(List.of(SUM, SUM.where(unlisted), share))
        .map(series -> answer(reading, series))
        .containsExactly("31", "27", "0.75");
    assertThat(reading.values())
        .map(value -> value.evidence().sql())
        .filteredOn(sql -> sql.contains("listed"))
        .hasSize(2)
        .noneMatch(sql -> sql.contains("CASE WHEN (\nNOT EXISTS"));
  }

  @Test
  void namesAndValuesMayBeInAnyScript() throws Exception {
    ReadTarget target = fill("größe bigint, 城市 text", "3,東京;4,東京;5,大阪");
    Finding finding =
        judge(target, series("sum größe").where(engine().quoted("城市") + " = '東京'"), range("..7"));
    assertThat(finding.message()).contains("größe", "is 7;", "東京");
  }

  @Test
  void theBusinessDateIsTheSurveysElseThatOfTheReadingInTheContainersZone() throws Exception {
    ReadTarget target = fill("n bigint, dt text", "1,d20260303;2,d20260304;4,d20260305");
    Series today = SUM.where("dt = 'd${business_date:yyyyMMdd}'");
    Series share = series("match_ratio: dt <= 'd${business_date-1:yyyyMMdd}'");
    assertThat(answers(target, today, share)).containsExactly("2", "1/3");
    assertThat(answers(Targets.fresh(target, "dt", "Pacific/Auckland"), today))
        .containsExactly("4");
    assertThat(
            answer(
                read(
                    target,
                    new ReadingRequest(List.of(SeriesRequest.of(today)), LocalDate.of(2026, 3, 3))),
                today))
        .isEqualTo("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n = 1) OR (n > 0",
        "n = 1) THEN 1 END), count(CASE WHEN (n > 0",
        "n = 1 /* ( */ ) OR ( /* ) */ n > 0",
        "n = 1 --(\n) OR (n > 0 --)",
        "n = 1 THEN 1 END = 1 OR CASE WHEN /**/ n > 0",
        "n = 1 /*",
        "note = 'open",
        "true); commit; delete from t; --",
        "nothing > 1",
        "n >",
        "n IN (SELECT n FROM no_such_table)",
        "no_such_function(n) = 1"
      })
  void aFilterOrConditionThatIsWrongIsNamedAndSpoilsNoOtherCheck(String sql) throws Exception {

    ReadTarget target = notes();
    Series filtered = SUM.where(sql);
    Series conditional = Series.of(Metric.MATCH_RATIO).given(List.of(sql));
    Series closing = SUM.where("n = 2 /* */ OR note = 'x'");
    Reading reading = read(target, filtered, conditional, closing, Series.ROW_COUNT);

    assertThat(answer(reading, filtered)).startsWith("ERROR filter ");
    assertThat(answer(reading, conditional)).startsWith("ERROR properties.condition ");
    assertThat(answer(reading, closing)).isEqualTo("2");
    assertThat(answer(reading, Series.ROW_COUNT)).isEqualTo("5");
    assertThat(vet(target, filtered, conditional, closing).gaps())
        .containsExactlyInAnyOrderElementsOf(reading.gaps());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      null_count gone       |      | ERROR fields There is no column 'gone'
      sum n                 | gone | ERROR properties.group_by There is no column 'gone'
      group_size            | gone | ERROR fields There is no column 'gone'
      invalid_count note: ( |      | ERROR properties.pattern The pattern
      avg note              |      | ERROR null The column 'note' is of type
      """)
  void aWrongColumnOrPatternIsNamedByAReadingAndByAValidation(
      String metric, String groupBy, String gap) throws Exception {
    ReadTarget target = notes();
    Series series = series(metric).groupedBy(Stream.ofNullable(groupBy).toList());
    Reading reading = read(target, series, SUM);

    assertThat(answer(reading, series)).startsWith(gap);
    assertThat(answer(reading, SUM)).isEqualTo("31");
    assertThat(vet(target, series, SUM).gaps()).isEqualTo(reading.gaps());
  }

  @Test
  void aFilterThatFailsOnARowQuotesNoneAndSpoilsNoOtherCheck() throws Exception {
    ReadTarget target = fill("n bigint, note text", "1,7;2,secret");
    Series failing = SUM.where(engine().failingCondition());
    Series spared =
        Series.of(Metric.MATCH_RATIO).given(List.of(engine().failingCondition())).where("n = 1");
    List<String> answers =
        answers(target, failing, failing.groupedBy(List.of("n")), SUM, SUM.where("n = 2"), spared);

    assertThat(answers.subList(0, 2))
        .allSatisfy(
            answer ->
                assertThat(answer)
                    .startsWith("ERROR null The sum could not be measured")
                    .doesNotContain("secret"));
    assertThat(answers.subList(2, 5)).containsExactly("3", "2", "1");
    assertThat(vet(target, failing).gaps()).as("It reads no row").isEmpty();
  }

  @Test
  void aThousandChecksAreMeasuredThoughOneOfThemFails() throws Exception {
    ReadTarget target = fill("n bigint, note text", "1,7;2,secret");
    Series[] checks =
        IntStream.range(0, 1000)
            .mapToObj(
                i ->
                    series("avg n")
                        .where(
                            i == 0
                                ? engine().failingCondition()
                                : "n + %s > %s".formatted(i, i + i % 2)))
            .toArray(Series[]::new);
    List<String> answers = answers(target, checks);

    assertThat(answers.get(0)).startsWith("ERROR");
    assertThat(IntStream.range(1, 1000))
        .allMatch(i -> answers.get(i).equals(i % 2 == 0 ? "1.5" : "2"));
  }

  private ReadTarget notes() throws Exception {
    return fill("n bigint, note text", "1,5 kg;2,why?;4,a:b;8,it's;16,)");
  }

  @TestFactory
  Stream<DynamicTest> anAggregateInAFilterIsNamedWhereTheEngineNoticesWithoutARow() {
    return DynamicTest.stream(
        Stream.of("sum(n) > 1").filter(sql -> engine().refusesMisplacedAggregates()),
        sql -> sql,
        this::aFilterOrConditionThatIsWrongIsNamedAndSpoilsNoOtherCheck);
  }
}
