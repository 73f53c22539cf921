package io.plimsoll.runtime.schedules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.containers.QuietPeriod;
import io.plimsoll.core.input.InvalidInputException;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HolidaysTest {
  @ParameterizedTest(name = "{0} on {1}: {2}")
  @CsvSource({
    "JP,    2026-05-05, true",
    "JP,    2026-12-25, false",
    "US,    2026-11-26, true",
    "US,    2026-07-03, true",
    "GB,    2026-12-28, true",
    "DE,    2026-01-06, false",
    "DE-BY, 2026-01-06, true",
    "DE-BY, 2024-12-25, true"
  })
  void aPublicHolidayIsQuietWhereItIsKept(String code, LocalDate day, boolean quiet) {
    Holidays.requireKnown("holidays", code);
    Monitor monitor =
        new Monitor(
            new ContainerName("lake", "t"),
            Revision.NONE,
            ContainerSettings.DEFAULT,
            List.of(),
            List.of(),
            List.of(new QuietPeriod(null, code)));

    assertThat(Holidays.businessCalendarOf(monitor, LocalDate.parse("2026-03-04")).isQuiet(day))
        .isEqualTo(quiet);
  }

  @ParameterizedTest
  @CsvSource({
    "Japan, two-letter",
    "XX, two-letter",
    "../DE, two-letter",
    "DE-XX, by",
    "DE-, region"
  })
  void anUnknownCodeIsRefused(String code, String advice) {
    assertThatThrownBy(() -> Holidays.requireKnown("holidays", code))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(advice);
  }
}
