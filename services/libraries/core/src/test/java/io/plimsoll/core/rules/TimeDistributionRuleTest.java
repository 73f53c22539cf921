package io.plimsoll.core.rules;

import static io.plimsoll.core.Fixtures.judge;
import static io.plimsoll.core.Fixtures.rule;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.verdicts.Finding;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeDistributionRuleTest {
  @Test
  void theValueIsTheFailingShareOfSegmentsWhichTheSentenceGivesInPercent() {
    Rule rule =
        rule(
            "timeDistributionSize",
            "fields=ordered_at, interval_name=Daily, min_size=5000, max_size=20000");

    Finding finding = judge(rule.assertion(), "03-10:11000;03-11:1430;03-12:5000;03-13:20000");

    assertThat(finding.value()).isEqualTo("0.25");
    assertThat(finding.message())
        .isEqualTo(
            "25% of the daily segments of ordered_at in public.orders (1 of 4) misses the expected row count of 5,000 to 20,000: 03-11 has 1,430.");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      interval_name=Daily, min_size=1                             | fields
      fields=at, interval_name=Fortnightly, min_size=1            | properties.interval_name
      fields=at, interval_name=Daily                              | properties.min_size
      fields=at, interval_name=Daily, min_size=3, max_size=2      | properties.min_size
      fields=at, interval_name=Daily, max_size=-1                 | properties.max_size
      fields=at, interval_name=Daily, max_size=1, time_zone=Mars  | properties.time_zone
      fields=at, interval_name=Daily, max_size=1, lookback=lately | properties.lookback
      """)
  void aBrokenRuleNamesItsField(String properties, String field) {
    assertThat(
            catchThrowableOfType(
                    InvalidInputException.class, () -> rule("timeDistributionSize", properties))
                .field())
        .isEqualTo(field);
  }

  @Test
  void everyOptionSurvivesBeingStored() {
    Rule rule =
        rule(
            "timeDistributionSize",
            "fields=at, interval_name=Hourly, min_size=1, time_zone=Asia/Tokyo, lookback=36h, report_missing=true, skip_open=true");

    assertThat(
            RuleType.parse(
                Fields.of(
                    Map.of(
                        "rule",
                        "timeDistributionSize",
                        "fields",
                        rule.fields(),
                        "properties",
                        rule.properties()))))
        .isEqualTo(rule);
  }
}
