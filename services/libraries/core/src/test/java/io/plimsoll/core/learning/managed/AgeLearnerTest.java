package io.plimsoll.core.learning.managed;

import static io.plimsoll.core.Fixtures.ORDERS;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.Fixtures;
import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgeLearnerTest {
  private static final LocalDate MONDAY = LocalDate.parse("2026-01-05");

  @ParameterizedTest
  @CsvSource({
    "UTC,        2026-01-30T06:00, 2026-02-01T23:00, true",
    "UTC,        2026-01-30T06:00, 2026-02-02T08:00, true",
    "UTC,        2026-01-30T06:00, 2026-02-02T10:00, false",
    "UTC,        2026-02-02T06:00, 2026-02-03T10:00, false",
    "Asia/Tokyo, 2026-01-30T06:00, 2026-02-01T23:00, true",
    "Asia/Tokyo, 2026-02-02T06:00, 2026-02-03T10:00, false"
  })
  void aTableLoadedMondayToFridayIsQuietOnSundayAndLateOnMonday(
      ZoneId zone, LocalDateTime modified, LocalDateTime read, boolean fresh) {
    Instant readAt = read.atZone(zone).toInstant();
    MeasuredValue age =
        MeasuredValue.staleness(
            modified.atZone(zone).toInstant(), readAt, ValueSource.FILE_TIME, 0);

    Range limits =
        learn(zone, 26, AgeLearnerTest::isWeekday)
            .limitsFor(Fixtures.measurement(Reading.of(readAt, List.of(age))))
            .orElseThrow();

    assertThat(limits.accepts(age.value())).isEqualTo(fresh);
  }

  @Test
  void nothingIsLearnedBeforeAWholeWeekHasBeenSeen() {
    assertThat(learn(UTC, 7, AgeLearnerTest::isWeekday).datedLimits()).isEmpty();
    assertThat(learn(UTC, 9, AgeLearnerTest::isWeekday).datedLimits()).isNotEmpty();
  }

  @Test
  void oneOutageDoesNotBecomeTheNorm() {
    Predicate<LocalDate> withOutage =
        day -> day.isBefore(MONDAY.plusDays(15)) || day.isAfter(MONDAY.plusDays(18));

    DatedLimits datedLimits = learn(UTC, 35, withOutage).dayLimitsFor(LocalDate.MAX).orElseThrow();

    assertThat(datedLimits.widest().max())
        .isEqualTo(BigDecimal.valueOf(Duration.ofHours(27).toMillis()));
  }

  /** Loads come at six in the morning, and the cycle reads at half past midnight UTC. */
  private static LearnedLimits learn(ZoneId zone, int days, Predicate<LocalDate> loaded) {
    NavigableMap<LocalDate, DaySummary> history = new TreeMap<>();
    for (LocalDate day : MONDAY.plusDays(1).datesUntil(MONDAY.plusDays(days)).toList()) {
      Instant readAt = day.atTime(0, 30).toInstant(UTC);
      Instant modified =
          MONDAY
              .datesUntil(day.plusDays(2))
              .filter(loaded)
              .map(it -> it.atTime(6, 0).atZone(zone).toInstant())
              .filter(readAt::isAfter)
              .max(Comparator.naturalOrder())
              .orElseThrow();
      BigDecimal age = BigDecimal.valueOf(Duration.between(modified, readAt).toMillis());
      history.put(
          day,
          new DaySummary(
              ORDERS, Series.STALENESS, new Day(Calendar.UTC_DAY, day), age, 1, age, readAt));
    }
    return ManagedLearnerTest.learner(
            ManagedCheckKind.MAXIMUM_AGE,
            new BusinessCalendar(zone, List.of()),
            history,
            LocalDate.EPOCH)
        .learn();
  }

  private static boolean isWeekday(LocalDate day) {
    return day.getDayOfWeek().getValue() <= 5;
  }
}
