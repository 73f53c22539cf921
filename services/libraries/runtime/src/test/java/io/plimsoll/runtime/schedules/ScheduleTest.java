package io.plimsoll.runtime.schedules;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
  @ParameterizedTest
  @CsvSource({
    "30 * * * *,       UTC,              2026-03-04T06:29:59.999Z, 2026-03-04T06:30:00Z",
    "30 * * * *,       UTC,              2026-03-04T06:30:00Z,     2026-03-04T07:30:00Z",
    "15 7 * * *,       Asia/Tokyo,       2026-03-04T06:00:00Z,     2026-03-04T22:15:00Z",
    "0 9 * * MON-FRI,  UTC,              2026-03-06T09:00:00Z,     2026-03-09T09:00:00Z",
    "0 0 13 * 5,       UTC,              2026-04-04T00:00:00Z,     2026-04-10T00:00:00Z",
    "0 0 29 2 *,       UTC,              2026-03-04T00:00:00Z,     2028-02-29T00:00:00Z",
    "30 2 * * *,       America/New_York, 2026-03-08T00:00:00Z,     2026-03-08T07:30:00Z",
    "30 1 * * *,       America/New_York, 2026-11-01T00:00:00Z,     2026-11-01T05:30:00Z",
    "30 1 * * *,       America/New_York, 2026-11-01T05:30:00Z,     2026-11-02T06:30:00Z",
    "30 1 * * *,       America/New_York, 2026-11-01T06:10:00Z,     2026-11-02T06:30:00Z"
  })
  void followsTheWallClockAndNeitherSkipsNorDoublesADay(
      String cron, ZoneId zone, Instant now, Instant next) {
    assertThat(Schedule.parse("schedule", cron, zone).nextAfter(now)).isEqualTo(next);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"daily", "* * * *", "0 0 7 * * *", "61 * * * *", "*/0 * * * *", "0 0 31 2 *"})
  void aCronThatCannotFireIsRefusedByName(String cron) {
    assertThatThrownBy(() -> Schedule.parse("schedule", cron, UTC))
        .hasMessageStartingWith("schedule ")
        .hasMessageContaining(cron);
  }
}
