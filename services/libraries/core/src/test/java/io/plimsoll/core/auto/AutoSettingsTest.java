package io.plimsoll.core.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutoSettingsTest {
  private static AutoSettings read(String property, Object value) {
    return AutoSettings.from(Fields.of(Map.of(property, value)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "daily | daily",
        "Weekdays | on weekdays",
        "thu; Monday | on Mondays, Thursdays",
        "01, 15, last | on the 1st and the 15th and the last day of each month",
        "irregular | now and then"
      })
  void daysAreReadAsPeopleWriteThem(String days, String rhythm) {
    assertThat(read("days", days).schedule().rhythm().describe()).isEqualTo(rhythm);
  }

  @Test
  void theSeriesCarriesEverySetting() {
    AutoSettings settings =
        AutoSettings.from(
            Fields.of(
                Map.of(
                    "kind",
                    "batch",
                    "days",
                    List.of("mon", "thu"),
                    "lag_days",
                    3,
                    "at",
                    "3:05",
                    "grace",
                    "90m",
                    "load_column",
                    "a=b",
                    "exclude_columns",
                    List.of("a, b", "tmp_*"),
                    "day_ends_at",
                    "06:00")));

    assertThat(AutoSettings.of(settings.series())).isEqualTo(settings);
    assertThat(settings.written()).containsOnlyKeys(AutoSettings.PROPERTIES);
  }

  @ParameterizedTest
  @CsvSource({
    "days, 32",
    "days, 'mon, 15'",
    "at, noon",
    "grace, 61d",
    "day_ends_at, 06:30",
    "kind, nightly"
  })
  void aWrongValueNamesItsProperty(String property, String value) {
    assertThatThrownBy(() -> read(property, value))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith(property + " must");
  }
}
