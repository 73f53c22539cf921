package io.plimsoll.core.rules;

import static io.plimsoll.core.Fixtures.judge;
import static io.plimsoll.core.Fixtures.rule;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.plimsoll.core.Fixtures;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.verdicts.Backtest;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DynamicThresholdRuleTest {
  @ParameterizedTest(name = "{0}, then {1}")
  @CsvSource({
    "0.6, 0.6000000000000001, PASSED",
    "0.6, 6, FAILED",
    "-5, -5, PASSED",
    "1e70, 1e70, PASSED",
    "1e-30, 1e-30, PASSED",
    "0, 0, PASSED"
  })
  void aSteadyNumberOfAnySizePassesWithLimitsThatCanBeStored(
      String usual, String now, Outcome outcome) {
    Finding finding = judged("metric=sum, fields=amount", (usual + " ").repeat(60) + now);

    assertThat(finding.outcome()).isEqualTo(outcome);
    assertThat(Numbers.parse("min", finding.min().toPlainString()))
        .isLessThanOrEqualTo(Numbers.parse("max", finding.max().toPlainString()));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a:1000;b:200      | PASSED | Each of the 2 groups
      a:1000;b:20       | FAILED | b has 20 where about 200 was expected
      a:1000            | FAILED | b has 0 where
      a:1000;b:200;c:50 | PASSED | 1 group is too new to judge
      """)
  void eachGroupLearnsItsOwnLimits(String today, Outcome outcome, String words) {
    Finding finding = judged("metric=group_size, fields=shop", "a:1000;b:200 ".repeat(30) + today);

    assertThat(finding.outcome()).isEqualTo(outcome);
    assertThat(finding.message()).contains(words);
  }

  @Test
  void tooManyGroupsAreAnErrorAndNeverAPass() {
    String groups = IntStream.range(0, 501).mapToObj(i -> i + ":1").collect(joining(";"));

    assertThat(judged("group_by=shop", groups).outcome()).isEqualTo(Outcome.ERROR);
  }

  @Test
  void aTableLoadedEveryHourIsJudgedByTheTimeOfDay() {
    Backtest backtest =
        new Backtest(
            Fixtures.ORDERS, rule("dynamicThreshold", "").assertion(), BusinessCalendar.PLAIN);
    Random random = new Random(3);
    int missed = 33 * 24 + 12;
    long total = 0;
    List<Integer> alarms = new ArrayList<>();
    for (int load = 0; load < 35 * 24; load++) {
      int hour = load % 24;
      total += load == missed ? 0 : (hour < 7 ? 100 : 1000) * (95 + random.nextInt(11)) / 100;
      Instant time =
          Instant.parse("2026-01-05T00:02:00Z").plusSeconds(3600L * load + random.nextInt(60));
      if (backtest
              .next(new ReadingTime(time, LocalDate.ofInstant(time, UTC)), Ratio.of(total))
              .finding()
              .outcome()
          == Outcome.FAILED) {
        alarms.add(load);
      }
    }

    assertThat(alarms).containsExactly(missed);
  }

  @ParameterizedTest
  @CsvSource({
    "sensitivity=11, properties.sensitivity",
    "fail.max=1, properties.fail",
    "metric=sum, fields"
  })
  void aBrokenRuleNamesItsField(String properties, String field) {
    assertThat(
            catchThrowableOfType(
                    InvalidInputException.class, () -> rule("dynamicThreshold", properties))
                .field())
        .isEqualTo(field);
  }

  private static Finding judged(String properties, String days) {
    return judge(rule("dynamicThreshold", properties).assertion(), days);
  }
}
