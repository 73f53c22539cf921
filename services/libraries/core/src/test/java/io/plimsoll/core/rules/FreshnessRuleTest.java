package io.plimsoll.core.rules;

import static io.plimsoll.core.Fixtures.NOW;
import static io.plimsoll.core.Fixtures.measurement;
import static io.plimsoll.core.Fixtures.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.history.MemoryHistory;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.verdicts.Evaluation;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FreshnessRuleTest {
  @ParameterizedTest
  @CsvSource({
    "21600000, PT6H",
    "6h, PT6H",
    "6 Hours, PT6H",
    "1.5h, PT90M",
    "1d 12h, PT36H",
    "2h30m, PT150M",
    "1w, PT168H",
    "PT6H, PT6H",
    "500ms, PT0.5S"
  })
  void theMaximumAgeIsMillisecondsOrADuration(String written, Duration age) {
    assertThat(rule("freshness", "value=" + written)).isEqualTo(new FreshnessRule(age));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0", "-5", "6 fortnights", "h", "1.5", "6h soon", "P1M", "999999999999999d"})
  void anyOtherAgeIsRefused(String written) {
    assertThatThrownBy(() -> rule("freshness", "value=" + written))
        .hasMessageStartingWith("properties.value must");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PT6H      | 0 | PASSED | 6h ago (2026-03-04T00:00:00Z, by its freshness_column)
          PT6H0.001S | 0 | FAILED | 6h 1ms ago (2026-03-03T23:59:59Z, by its freshness_column)
          PT49H30M  | 0 | FAILED | 2d 1h ago (2026-03-02T04:30:00Z, by its freshness_column)
          PT15M     | 3 | PASSED | 15m ago (2026-03-04T05:45:00Z, by its freshness_column, leaving out 3 values over five minutes ahead)
          PT-4M     | 0 | PASSED | 0s ago (2026-03-04T06:00:00Z, by its freshness_column)
          """)
  void anAgeEqualToTheLimitPassesAndNoneIsNegative(
      Duration age, long leftOut, Outcome outcome, String words) {
    Finding finding =
        judge(
            Reading.of(
                NOW,
                List.of(
                    MeasuredValue.staleness(
                        NOW.minus(age),
                        NOW,
                        io.plimsoll.core.scans.ValueSource.FRESHNESS_COLUMN,
                        leftOut))));

    assertThat(finding.outcome()).isEqualTo(outcome);
    assertThat(finding.message())
        .isEqualTo("public.orders was last modified " + words + "; expected at most 6h.");
  }

  @ParameterizedTest
  @CsvSource({"NO_DATA, FAILED", "ERROR, ERROR"})
  void withNoUsableTimeItGivesTheReasonAndInventsNoAge(Gap.Kind kind, Outcome outcome) {
    Finding finding =
        judge(
            Reading.of(NOW, List.of()).with(new Gap(Series.STALENESS, kind, "The reason.", null)));

    assertThat(finding)
        .extracting(Finding::outcome, Finding::observed, Finding::message)
        .containsExactly(outcome, null, "The reason.");
  }

  private static Finding judge(Reading reading) {
    return Evaluation.judge(
        rule("freshness", "value=6h").assertion(), measurement(reading), new MemoryHistory());
  }
}
