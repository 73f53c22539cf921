package io.plimsoll.core.learning.adaptive;

import static io.plimsoll.core.learning.adaptive.SyntheticSeries.date;
import static io.plimsoll.core.learning.adaptive.SyntheticSeries.isWeekend;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.learning.math.PublicHolidays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HolidaysTest {
  private static final int MARTIN_LUTHER_KING_DAY = 7;
  private static final int PRESIDENTS_DAY = 42;
  private static final int MEMORIAL_DAY = 140;
  private static final int ASCENSION_DAY = 122;
  private static final int SUMMER_BANK_HOLIDAY = 231;
  private static final int NEW_YEARS_EVE = 358;

  private static boolean isOff(int day) {
    return PublicHolidays.UNITED_STATES.includes(date(day));
  }

  @Seeded
  void aSeriesThatDipsOnOneCalendarGetsRoomOnThatOneOnly(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(
        0,
        370,
        day -> table.about(isWeekend(day) || isOff(day) || day == 220 ? 3_000 : 10_000, 0.06));
    assertThat(table.alarms()).containsExactly(220);
  }

  @Seeded
  void aSeriesThatHasClosedOnAHolidayMayCloseOnTheNext(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(
        0,
        370,
        day ->
            isWeekend(day) || (isOff(day) && day > MARTIN_LUTHER_KING_DAY) || day == ASCENSION_DAY
                ? 0
                : table.orders(day));
    assertThat(table.alarms()).containsExactly(PRESIDENTS_DAY, ASCENSION_DAY);
  }

  @Seeded
  void aSeriesThatIsOpenAllWeekMayCloseOnHolidaysOnceItHasTwice(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(10, 350, day -> isOff(day) || day == 220 ? 0 : table.orders(day));
    assertThat(table.alarms()).containsExactly(PRESIDENTS_DAY, MEMORIAL_DAY, 220);
  }

  @Seeded
  void anOutageOverTheYearsEndAlarmsOnEachDay(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(280, 365, day -> day >= 354 && day <= NEW_YEARS_EVE ? 0 : table.orders(day));
    assertThat(table.alarms()).containsExactly(354, 355, 356, 357, NEW_YEARS_EVE);
  }

  @Seeded
  void everyFaultInTheRowsOfAHolidayIsCaughtWhileNoHolidayHasDipped(long seed) {
    for (int holiday : List.of(PRESIDENTS_DAY, MEMORIAL_DAY, NEW_YEARS_EVE)) {
      SyntheticSeries table =
          new SyntheticSeries(seed, MetricKind.PERIOD_ROWS, Sensitivity.DEFAULT);
      table.replace(holiday - 28, holiday, day -> table.about(isWeekend(day) ? 300 : 1_000, 0.1));
      assertThat(List.of(0, 400, 2_000)).noneMatch(table.band(holiday)::contains);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"COUNT", "PERIOD_ROWS"})
  void aSeriesThatWorksThroughHolidaysGetsNoRoomOnThem(MetricKind kind) {
    for (int fault : List.of(MEMORIAL_DAY, MEMORIAL_DAY + 7, SUMMER_BANK_HOLIDAY, NEW_YEARS_EVE)) {
      SyntheticSeries table = new SyntheticSeries(1, kind, Sensitivity.DEFAULT);
      table.replace(
          fault - 110,
          fault + 5,
          day -> table.about(isWeekend(day) ? 3_000 : day == fault ? 5_000 : 10_000, 0.06));
      assertThat(table.alarms()).containsExactly(fault);
    }
  }

  @Seeded
  void theRowsOfAPeriodGetRoomOnceTwoHolidaysHaveDipped(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed, MetricKind.PERIOD_ROWS, Sensitivity.DEFAULT);
    table.replace(10, 370, day -> table.about(isWeekend(day) || isOff(day) ? 3_000 : 10_000, 0.06));
    assertThat(table.alarms()).containsExactly(PRESIDENTS_DAY, MEMORIAL_DAY);
  }
}
