package io.plimsoll.core.rules;

import static io.plimsoll.core.Fixtures.judge;
import static io.plimsoll.core.Fixtures.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.plimsoll.core.Fixtures;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.history.GroupValues;
import io.plimsoll.core.history.MemoryHistory;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.verdicts.Evaluation;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareRuleTest {
  @ParameterizedTest(name = "{0} 5")
  @CsvSource({
    "=,  FAILED, PASSED, FAILED, exactly 5",
    "==, FAILED, PASSED, FAILED, exactly 5",
    "!=, PASSED, FAILED, PASSED, anything but 5",
    "<>, PASSED, FAILED, PASSED, anything but 5",
    ">,  FAILED, FAILED, PASSED, more than 5",
    ">=, FAILED, PASSED, PASSED, at least 5",
    "<,  PASSED, FAILED, FAILED, less than 5",
    "<=, PASSED, PASSED, FAILED, at most 5"
  })
  void anOperatorSaysWhatPasses(
      String operator, Outcome below, Outcome at, Outcome above, String words) {
    Assertion assertion = compare("metric=row_count, value=5, operator=" + operator);

    assertThat(Stream.of("4", "5", "6").map(it -> judge(assertion, it).outcome()))
        .containsExactly(below, at, above);
    assertThat(judge(assertion, "4").message()).endsWith("expected " + words + ".");
  }

  @ParameterizedTest(name = "{0}: {1} is {2}")
  @CsvSource({
    "absolute, 100 105,   PASSED", "absolute, 100 105.1, WARNED", "absolute, 100 110, WARNED",
    "absolute, 100 110.1, FAILED", "absolute, 100 95,    PASSED", "absolute, 100 90,  WARNED",
    "absolute, 100 89,    FAILED", "absolute, 0 0,       PASSED", "absolute, 0 1,     FAILED",
    "rise,     100 1,     PASSED", "rise,     100 106,   WARNED", "rise,     100 111, FAILED",
    "drop,     100 900,   PASSED", "drop,     100 94,    WARNED", "drop,     100 89,  FAILED",
    "drop,     0 1,       PASSED", "drop,     0 -1,      FAILED"
  })
  void aMoveBeyondOrangeWarnsAndBeyondRedFails(String volatility, String days, Outcome outcome) {
    Assertion assertion =
        compare(
            "metric=sum, fields=amount, baselines=1d, orange=0.05, red=0.1, volatility="
                + volatility);

    assertThat(judge(assertion, days).outcome()).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -100 -50  | FAILED | rose by 50% since the day before (-100 to -50), which is -50% of a negative baseline;
          -100 -200 | PASSED | fell by 100% since the day before (-100 to -200), which is 100% of a negative baseline;
          -100 -100 | PASSED | has not changed since the day before (-100 to -100);
          """)
  void aNegativeBaselineTurnsAPercentageAndTheSentenceSaysSo(
      String days, Outcome outcome, String words) {
    Finding finding =
        judge(compare("metric=sum, fields=amount, baselines=1d, red=0.1, volatility=drop"), days);

    assertThat(finding.outcome()).isEqualTo(outcome);
    assertThat(finding.message()).contains(words);
  }

  @ParameterizedTest(name = "{0} of {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # The last of the values is for 4 March.
      1d             | 50 10+100 130     | 100
      3d             | 100 - - 130       | 100
      3d             | 100 1 130         |
      mean_3d        | 9 90 1+100 110 1  | 100
      mean_3d        | 90 100 - 110 1    |
      month_start    | 7 100 8 9 130     | 100
      month_start    | 7 - 8 9 130       |
      previous_cycle | 5 1+100 - - 130   | 100
      previous_cycle | 130               |
      """)
  void aBaselineIsTheLastRunOfEachDateThatItNeeds(
      String baseline, String days, BigDecimal expected) {
    Finding finding =
        judge(
            compare(
                "metric=row_count, comparison=Absolute Change, fail.max=1000, baselines="
                    + baseline),
            days);

    assertThat(finding.baseline()).isEqualTo(expected);
    assertThat(finding.outcome())
        .isEqualTo(expected == null ? Outcome.NOT_ASSERTED : Outcome.PASSED);
  }

  @ParameterizedTest(name = "{0} after {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # baseline                        | runs, in order, as days from today | the run that is the baseline
      previous_cycle                    | -5 -4 -3 -2 -1                     | 5
      previous_cycle                    | -2 -1 25                           | 3
      previous_cycle                    | 25 -2 -1                           | 1
      previous_cycle, earlier_only=true | -2 -1 25                           | 2
      previous_cycle                    | -2 -2 -2 -1 -1 -1 0                | 6
      previous_cycle                    | -1 -2                              | 1
      7d                                | -7 -7 -7 -1 0                      | 3
      7d                                | -7 -7 -1 -7                        | 4
      """)
  void cyclesGoByBusinessDateAndThenByTheTimeOfTheRun(
      String baseline, String runs, BigDecimal expected) {
    Assertion assertion = compare("metric=row_count, red=9, baselines=" + baseline);
    MemoryHistory past = new MemoryHistory();
    int run = 0;
    for (String days : runs.split(" ", -1)) {
      run++;
      Fixtures.record(
          past,
          MeasuredValue.rowCount(run, ValueSource.EXACT),
          new ReadingTime(
              Fixtures.NOW.minusSeconds(100 - run), Fixtures.TODAY.plusDays(Long.parseLong(days))));
    }
    Reading now = Reading.of(Fixtures.NOW, List.of(MeasuredValue.rowCount(1, ValueSource.EXACT)));

    assertThat(Evaluation.judge(assertion, Fixtures.measurement(now), past).baseline())
        .isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0} minutes back")
  @CsvSource({"1455 1441 1425 60, 2", "1500 600, 1", "1501 1379,"})
  void theSameTimeIsTheNearestReadingWithinAnHourOfIt(String minutesAgo, BigDecimal expected) {
    MemoryHistory past = new MemoryHistory();
    int run = 0;
    for (String minutes : minutesAgo.split(" ", -1)) {
      Fixtures.record(
          past,
          MeasuredValue.rowCount(++run, ValueSource.EXACT),
          new ReadingTime(
              Fixtures.NOW.minus(Duration.ofMinutes(Long.parseLong(minutes))), Fixtures.TODAY));
    }
    Reading now = Reading.of(Fixtures.NOW, List.of(MeasuredValue.rowCount(1, ValueSource.EXACT)));

    assertThat(
            Evaluation.judge(
                    compare("metric=row_count, red=9, baselines=same_time_1d"),
                    Fixtures.measurement(now),
                    past)
                .baseline())
        .isEqualTo(expected);
  }

  @Test
  void anImportedTotalIsOfNoTimeOfDay() {
    MemoryHistory past = new MemoryHistory();
    past.record(
        Series.ROW_COUNT,
        new Sample("import:2026-03-03", Fixtures.NOW.minus(Duration.ofDays(1)), Ratio.of(1)),
        Fixtures.TODAY.minusDays(1),
        new GroupValues(Map.of(), true));
    Reading now = Reading.of(Fixtures.NOW, List.of(MeasuredValue.rowCount(1, ValueSource.EXACT)));

    assertThat(
            Evaluation.judge(
                    compare("metric=row_count, red=9, baselines=same_time_1d"),
                    Fixtures.measurement(now),
                    past)
                .outcome())
        .isEqualTo(Outcome.NOT_ASSERTED);
  }

  @Test
  void ofSeveralBaselinesTheWorstDecidesAndTheMissingAreNamed() {
    Finding finding =
        judge(
            compare("metric=row_count, baselines=[1d 2d 7d], orange=0.05, red=0.5"), "100 119 120");

    assertThat(finding.outcome()).isEqualTo(Outcome.WARNED);
    assertThat(finding.message())
        .isEqualTo(
            "public.orders grew by 20% in 2 days (100 to 120); expected -5% to 5%. Not compared with 7d (nothing for 2026-02-25).");
  }

  @Test
  void anAverageThatDoesNotEndIsComparedExactly() {
    Assertion assertion = compare("metric=avg, fields=amount, baselines=1d, red=0.2");

    assertThat(judge(assertion, "10/3 4").outcome()).isEqualTo(Outcome.PASSED);
    assertThat(judge(assertion, "10/3 4.00000000000000000000000000000000000001").outcome())
        .isEqualTo(Outcome.FAILED);
  }

  @Test
  void aShareReadsAsAPercentageAndTheFilterEndsTheSentence() {
    Finding finding =
        judge(
            compare(
                "metric=null_ratio, fields=email, fail.max=0.05, filter=dt = '${business_date-1:yyyyMMdd}'"),
            "2/25");

    assertThat(finding.value()).isEqualTo("0.08");
    assertThat(finding.message())
        .isEqualTo(
            "The share of NULLs of email in public.orders is 8%; expected at most 5%. [filter: dt = '20260303']");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      metric=row_count                                           | properties.fail
      metric=rows, fail.max=1                                    | properties.metric
      metric=staleness, fail.max=1                               | properties.metric
      metric=sum, fail.max=1                                     | fields
      metric=sum, fields=[a b], fail.max=1                       | fields
      metric=row_count, fields=a, fail.max=1                     | fields
      metric=size_bytes, filter=a > 1, fail.max=1                | filter
      metric=size_bytes, group_by=a, fail.max=1                  | properties.group_by
      metric=row_count, fail.min=2, fail.max=1                   | properties.fail.min
      metric=row_count, fail.max=1, value=1                      | properties.value
      metric=row_count, operator=~, value=1                      | properties.operator
      metric=row_count, red=0.1                                  | properties.baselines
      metric=row_count, baselines=1d, fail.max=1                 | properties.comparison
      metric=row_count, baselines=[0d], red=0.1                  | properties.baselines[0]
      metric=row_count, baselines=1d, orange=0.2, red=0.1        | properties.orange
      metric=row_count, baselines=1d, red=-0.1                   | properties.red
      metric=invalid_count, fields=a, fail.max=0                 | properties.pattern
      metric=unmatched_count, fields=a, fail.max=0               | properties.values
      metric=match_ratio, fail.min=1                             | properties.condition
      metric=sum, fields=a, pattern=x, fail.max=0                | properties.pattern
      metric=row_count, fail.max=1, filter=true); commit; --     | filter
      metric=row_count, fail.max=1, filter=d = ${business_dates} | filter
      metric=row_count, fail.max=1, filter=${business_date:'x'}  | filter
      """)
  void aBrokenRuleNamesItsField(String properties, String field) {
    assertThat(catchThrowableOfType(InvalidInputException.class, () -> compare(properties)).field())
        .isEqualTo(field);
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.ValueSource(
      strings = {
        "metric=sum, fields=a, baselines=[1d mean_7d previous_cycle], earlier_only=true, orange=0.1, volatility=drop",
        "metric=invalid_count, fields=a, format=email, group_by=[b c], warn.max=0, fail.operator=<, fail.value=9",
        "metric=group_size, fields=[a b], include_group_count=true, baselines=1d, red=1",
        "metric=unmatched_count, fields=a, values=[007 x], operator==, value=0"
      })
  void whatIsStoredReadsBackAsTheSameRule(String properties) {
    Rule rule = rule("compare", properties);

    assertThat(
            RuleType.parse(
                Fields.of(
                    Map.of(
                        "rule",
                        "compare",
                        "fields",
                        rule.fields(),
                        "properties",
                        rule.properties()))))
        .isEqualTo(rule);
  }

  private static Assertion compare(String properties) {
    return rule("compare", properties).assertion();
  }
}
