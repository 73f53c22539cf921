package io.plimsoll.acceptance.volumetric;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Shared;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonsIT {
  private final ContainerApi orders = Shared.server().api().pushContainer();

  @ParameterizedTest(name = "{0} from {1} to {2}, after the counts {3}: {6}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # comparison      | min  | max  | daily counts    | baseline | value  | outcome
          Absolute Value    | 100  | 1000 | 640             |          | 640    | passed
          Absolute Value    | 100  | 1000 | 640 45          |          | 45     | failed
          Absolute Value    | 100  | 1000 | 640 45 980      |          | 980    | passed
          Absolute Change   | 30   | 70   | 100 150         | 100      | 50     | passed
          Absolute Change   | 30   | 70   | 100 150 220     | 150      | 70     | passed
          Absolute Change   | 30   | 70   | 100 150 220 300 | 220      | 80     | failed
          Percentage Change | -0.2 | 0.5  | 100 150         | 100      | 0.5    | passed
          Percentage Change | -0.2 | 0.5  | 100 150 120     | 150      | -0.2   | passed
          Percentage Change | -0.2 | 0.5  | 100 150 120 65  | 120      | -0.4583333333333333333333333333333333 | failed
          """)
  void workedExamplesHold(
      String comparison,
      String min,
      String max,
      String counts,
      String baseline,
      String value,
      String outcome) {
    orders.addCheck(
        "{comparison: '%s', window_size: 1, min: %s, max: %s}".formatted(comparison, min, max));

    Json verdict = orders.loadDaily(counts);

    assertThat(verdict.at("results.0").texts("outcome", "baseline", "value", "min", "max"))
        .containsExactly(outcome, baseline, value, min, max);
    assertThat(verdict.texts("outcome", "blocked"))
        .containsExactly(outcome, String.valueOf(outcome.equals("failed")));
  }

  @ParameterizedTest(name = "{0} over {1} days, after the counts {2}: {3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Absolute Value    | 3 | 100 200 600          | 300
          Absolute Change   | 2 | 100 9000 250         | 150
          """)
  void aLongerPeriodAveragesAValueButLooksStraightBackForAChange(
      String comparison, int period, String counts, String value) {
    orders.addCheck("{comparison: '%s', window_size: %d, min: 0}".formatted(comparison, period));

    assertThat(orders.loadDaily(counts).at("results.0").texts("outcome", "value"))
        .containsExactly("passed", value);
  }

  @Test
  void aResultSaysWhatItSawAndWhatItExpected() {
    orders.addCheck("{comparison: 'Absolute Change', min: 30, max: 70}");

    Json verdict = orders.loadDaily("220 300");

    assertThat(verdict.texts("row_count", "count_source", "measured_at", "business_date"))
        .containsExactly("300", "reported", "2025-03-04T06:00:00Z", "2025-03-04");
    assertThat(verdict.at("results.0").texts("observed", "check_revision", "message"))
        .containsExactly(
            "300",
            "1",
            orders.name() + " grew by 80 rows since yesterday (220 to 300); expected 30 to 70.");
  }
}
