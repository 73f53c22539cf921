package io.plimsoll.core.learning.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PublicHolidaysTest {
  @ParameterizedTest
  @CsvSource({
    "UNITED_STATES, 01-19 02-16 05-25 06-19 07-03 07-04 09-07 10-12 11-11 11-26 11-27",
    "UNITED_KINGDOM, 04-03 04-04 04-05 04-06 05-04 05-25 08-31",
    "EUROPE, 01-06 04-03 04-04 04-05 04-06 05-01 05-14 05-25 08-15 11-01"
  })
  void listsTheHolidaysOf2026(PublicHolidays calendar, String dates) {
    assertThat(
            LocalDate.of(2026, 1, 3)
                .datesUntil(LocalDate.of(2026, 12, 24))
                .filter(calendar::includes)
                .map(day -> day.toString().substring(5))
                .collect(Collectors.joining(" ")))
        .isEqualTo(dates);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1981-04-19", "2008-03-23", "2024-03-31", "2038-04-25", "2049-04-18"})
  void findsEaster(LocalDate sunday) {
    assertThat(sunday.minusDays(9).datesUntil(sunday.plusDays(5)))
        .filteredOn(PublicHolidays.UNITED_KINGDOM::includes)
        .containsExactly(sunday.minusDays(2), sunday.minusDays(1), sunday, sunday.plusDays(1));
  }

  @Test
  void includesTheDaysRoundChristmasAndNewYear() {
    assertThat(LocalDate.of(2026, 12, 20).datesUntil(LocalDate.of(2027, 1, 6)))
        .filteredOn(PublicHolidays::anyIncludes)
        .hasSize(10)
        .startsWith(LocalDate.of(2026, 12, 24));
  }
}
