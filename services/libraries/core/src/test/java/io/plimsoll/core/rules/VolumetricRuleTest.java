package io.plimsoll.core.rules;

import static io.plimsoll.core.Fixtures.entries;
import static io.plimsoll.core.Fixtures.judge;
import static io.plimsoll.core.Fixtures.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumetricRuleTest {
  @ParameterizedTest(name = "{0} over {1}: {4} is {5}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # comparison      | days | min | max  | counts by day       | outcome      | value
          Absolute Value    | 1 | 100  | 1000 | 640                   | PASSED       | 640
          Absolute Value    | 1 | 100  | 1000 | 640 45                | FAILED       | 45
          Absolute Value    | 1 | 100  | 1000 | 640 45 980            | PASSED       | 980
          Absolute Value    | 1 | 100  | 1000 | 100                   | PASSED       | 100
          Absolute Value    | 1 | 100  | 1000 | 1000                  | PASSED       | 1000
          Absolute Value    | 1 | 100  | 1000 | 1001                  | FAILED       | 1001
          Absolute Value    | 3 | 100  | 1000 | 9 640 45 980          | PASSED       | 555
          Absolute Value    | 3 | 100  | 1000 | 640 - 980             | NOT_ASSERTED |
          Absolute Value    | 2 | 100  |      | 100+101 99            | FAILED       | 99.75
          Absolute Change   | 1 | 30   | 70   | 100 150               | PASSED       | 50
          Absolute Change   | 1 | 30   | 70   | 150 220               | PASSED       | 70
          Absolute Change   | 1 | 30   | 70   | 220 300               | FAILED       | 80
          Absolute Change   | 1 | 30   | 70   | 100 129               | FAILED       | 29
          Absolute Change   | 1 | 30   | 70   | 100 130               | PASSED       | 30
          Absolute Change   | 1 | 30   | 70   | 100 171               | FAILED       | 71
          Absolute Change   | 1 | 1    |      | 100 100               | FAILED       | 0
          Absolute Change   | 1 | -10  |      | 100 89                | FAILED       | -11
          Absolute Change   | 2 | 0    |      | 100 9000 250          | PASSED       | 150
          Absolute Value    | 1 | 100  | 1000 | 99                    | FAILED       | 99
          Absolute Value    | 2 | 0    |      | 9000 100 201          | PASSED       | 150.5
          Percentage Change | 1 | -0.2 | 0.5  | 1000000 799999        | FAILED       | -0.200001
          Percentage Change | 1 | -0.2 | 0.5  | 1000000 1500001       | FAILED       | 0.500001
          Percentage Change | 7 | 0    |      | 100 1 1 1 1 1 1 125   | PASSED       | 0.25
          Absolute Change   | 1 | 30   | 70   | 300                   | NOT_ASSERTED |
          Absolute Change   | 1 | -10  |      | 100 90                | PASSED       | -10
          Absolute Change   | 7 | 70   | 70   | 100 1 1 1 1 1 1 170   | PASSED       | 70
          Absolute Change   | 2 | 0    |      | 100 150 - 250         | NOT_ASSERTED |
          Percentage Change | 1 | -0.2 | 0.5  | 100 150               | PASSED       | 0.5
          Percentage Change | 1 | -0.2 | 0.5  | 150 120               | PASSED       | -0.2
          Percentage Change | 1 | -0.2 | 0.5  | 120 65                | FAILED       | -0.4583333333333333333333333333333333
          Percentage Change | 1 | -0.2 | 0.2  | 100 10+100 100        | FAILED       | 0.8181818181818181818181818181818182
          Percentage Change | 1 |      | 0.5  | 1+1+2 2               | PASSED       | 0.5
          Percentage Change | 1 | -0.2 | 0.2  | 0 0                   | PASSED       | 0
          Percentage Change | 1 | -0.2 | 1e300 | 0 1                  | FAILED       |
          Percentage Change | 1 | -0.2 |      | 0 1                   | PASSED       |
          Absolute Value    | 1 |      | 9007199254740992 | 9007199254740993 | FAILED | 9007199254740993
          """)
  void judgesCountsExactlyWithInclusiveLimits(
      String comparison,
      int days,
      String min,
      String max,
      String counts,
      Outcome outcome,
      BigDecimal value) {
    String limits = (min == null ? "" : ", min=" + min) + (max == null ? "" : ", max=" + max);

    Finding finding =
        judge(
            rule("volumetric", "comparison=" + comparison + ", window_size=" + days + limits)
                .assertion(),
            counts);

    assertThat(finding.outcome()).isEqualTo(outcome);
    assertThat(finding.value()).isEqualTo(value);
  }

  @Test
  void dayValueLastReadsTheDaysLastCount() {
    Rule rule =
        rule("volumetric", "comparison=Percentage Change, min=-0.2, max=0.2, day_value=last");

    assertThat(judge(rule.assertion(), "100 10+100 100").baseline()).isEqualTo("100");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          comparison=Absolute Change, min=30, max=70 | 220 300 | grew by 80 rows since yesterday (220 to 300); expected 30 to 70.
          comparison=Absolute Change, min=30, max=70 | 220 170 | shrank by 50 rows since yesterday (220 to 170); expected a change of 30 to 70.
          comparison=Absolute Change, min=1          | 5 5     | has not changed since yesterday (5 to 5); expected a change of at least 1.
          comparison=Absolute Change, min=30 | 100+101 150 | grew by 49.5 rows since yesterday (100.5, the average of that day's 2 counts, to 150); expected at least 30.
          comparison=Percentage Change, window_size=2, max=1 | 1+2+3 7+8 3 | grew by 50% in 2 days (2, the average of that day's 3 counts, to 3); expected at most 100%.
          comparison=Absolute Change, min=30, day_value=last | 100+101 150 | grew by 49 rows since yesterday (101 to 150); expected at least 30.
          comparison=Absolute Value, max=1000        | 1234567 | has 1,234,567 rows; expected at most 1,000.
          comparison=Absolute Value, window_size=2, min=2 | 1 1 | averages 1 row over 2 days (1 now); expected at least 2.
          comparison=Percentage Change, min=-0.2, max=0.5 | 120 65 | shrank by 45.83% since yesterday (120 to 65); expected a change of -20% to 50%.
          comparison=Percentage Change, max=0.2      | 1000000 1200001 | grew by 20.0001% since yesterday (1,000,000 to 1,200,001); expected at most 20%.
          comparison=Percentage Change, max=0.2      | 0 5     | grew from nothing since yesterday (0 to 5); expected at most 20%.
          comparison=Absolute Change, window_size=2, min=0 | 1 - 3 | has insufficient historical volume measurements: the check needs a count on each of the previous 2 days, and has none for 2026-03-03.
          """)
  void saysWhatItSawAndWhatItExpected(String properties, String counts, String sentence) {
    assertThat(judge(rule("volumetric", properties).assertion(), counts).message())
        .isEqualTo("public.orders " + sentence);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          comparison=Absolute Value                         |                | properties.min
          comparison=Absolute Value, min=2, max=1           |                | properties.min
          comparison=Relative, min=1                        |                | properties.comparison
          min=1                                             |                | properties.comparison
          comparison=Absolute Value, min=1, window_size=0   |                | properties.window_size
          comparison=Absolute Value, min=1, window_size=1.5 |                | properties.window_size
          comparison=Absolute Value, min=20%                |                | properties.min
          comparison=Absolute Value, max=1e100000000        |                | properties.max
          comparison=Absolute Value, max=1, mni=0           |                | properties.mni
          comparison=Absolute Value, min=1                  | filter=id > 1  | filter
          comparison=Absolute Value, min=1                  | coverage=0.99  | coverage
          """)
  void aBrokenRuleNamesItsField(String properties, String more, String field) {
    Map<String, Object> check = entries("rule=volumetric," + Objects.toString(more, ""));
    check.put("properties", entries(properties));

    assertThatThrownBy(() -> RuleType.parse(Fields.of(check)))
        .isInstanceOf(InvalidInputException.class)
        .hasFieldOrPropertyWithValue("field", field);
  }

  @Test
  void anEmptyFilterAndFullCoverageAreNoFault() {
    Map<String, Object> check = entries("rule=volumetric, filter=, coverage=1.0");
    check.put("properties", entries("comparison=absolute_value, min=1.0"));

    Rule rule = RuleType.parse(Fields.of(check));

    assertThat(rule)
        .isEqualTo(rule("volumetric", "comparison=Absolute Value, window_size=1, min=1"));
    assertThat(
            RuleType.parse(
                Fields.of(Map.of("rule", "volumetric", "properties", rule.properties()))))
        .isEqualTo(rule);
  }
}
