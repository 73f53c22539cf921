package io.plimsoll.core.learning.adaptive;

import static io.plimsoll.core.learning.adaptive.SyntheticSeries.MORNING;
import static io.plimsoll.core.learning.adaptive.SyntheticSeries.date;
import static io.plimsoll.core.learning.adaptive.SyntheticSeries.isWeekend;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.math.PublicHolidays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MonthlyLoadsTest {
  private static final int DAYS = 400;

  enum Schedule {
    FIRST(0, 1),
    LAST(0, 31),
    FIFTEENTH(0, 15),
    TWICE(0, 1, 15),
    FIRST_WORKING_DAY(1, 1),
    LAST_WORKING_DAY(-1, 31),
    FIFTEENTH_OR_BEFORE(-1, 15),
    TWICE_OR_AFTER(1, 5, 20);

    private final int move;
    private final int one;
    private final int other;

    Schedule(int move, int date) {
      this(move, date, date);
    }

    Schedule(int move, int one, int other) {
      this.move = move;
      this.one = one;
      this.other = other;
    }

    List<Integer> days() {
      return IntStream.range(1, DAYS).filter(this::isSet).map(this::moved).boxed().toList();
    }

    private boolean isSet(int day) {
      int length = date(day).lengthOfMonth();
      return date(day).getDayOfMonth() == Math.min(one, length)
          || date(day).getDayOfMonth() == Math.min(other, length);
    }

    private int moved(int day) {
      return move != 0 && isWeekend(day) ? moved(day + move) : day;
    }
  }

  /** The alarms after the first ten weeks, which hold two loads for each date. */
  private static List<Integer> alarms(Schedule schedule, Map<Integer, Double> factors, int end) {
    List<Integer> days = schedule.days();
    SyntheticSeries table = new SyntheticSeries(days.get(0));
    table.grow(
        0,
        end,
        day -> table.about(50_000 * factors.getOrDefault(day, days.contains(day) ? 1.0 : 0), 0.08));
    return table.alarms().stream().filter(day -> day >= 70).toList();
  }

  @ParameterizedTest
  @EnumSource
  void theBatchPassesOnceItIsKnown(Schedule schedule) {
    assertThat(alarms(schedule, Map.of(), DAYS)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void eachMissedBatchAlarmsOnceOnItsDayUnlessADayOffMayHaveMovedIt(Schedule schedule) {
    for (int day : schedule.days()) {
      if (day >= 70 && day < 260) {
        boolean movable =
            !schedule.isSet(day) || isWeekend(day) || PublicHolidays.anyIncludes(date(day));
        assertThat(alarms(schedule, Map.of(day, 0.0), day + 40))
            .as("missed on %s", date(day))
            .singleElement()
            .matches(alarm -> alarm >= day && alarm <= day + (movable ? 4 : 0));
      }
    }
  }

  @Test
  void aPartialADoubledAndARepeatedBatchAlarmAndALateOneOnlyWhileItIsLate() {
    // 15 April, 15 May, the day after 15 July, 15 October.
    Map<Integer, Double> factors = Map.of(98, 0.4, 128, 2.0, 190, 1.0, 281, 0.0, 283, 1.0);
    assertThat(alarms(Schedule.FIFTEENTH, factors, DAYS)).containsExactly(98, 128, 190, 281);
  }

  @Test
  void theFirstBatchesOfANewTableAreLearnedThoughEachIsALargePartOfIt() {
    List<Integer> days = Schedule.FIRST.days();
    SyntheticSeries table = new SyntheticSeries(1);
    table.read(0, MORNING, 0, ReadingLabel.NONE);
    table.grow(1, 175, day -> days.contains(day) ? table.about(900, 0.05) : 0);
    assertThat(table.band(175).reason()).endsWith("on this day of the month");
    table.grow(175, 220, day -> day == 206 ? 900 : 0);
    assertThat(table.alarms()).filteredOn(day -> day > 53).containsExactly(175);
  }

  @ParameterizedTest
  @EnumSource(names = {"FIRST", "FIFTEENTH", "FIRST_WORKING_DAY", "LAST_WORKING_DAY"})
  void aBatchOnTopOfDailyLoadsIsMissedToo(Schedule schedule) {
    List<Integer> days = schedule.days();
    int missed = days.get(6);
    SyntheticSeries table = new SyntheticSeries(1);
    table.grow(0, 300, day -> table.orders(day) * (days.contains(day) && day != missed ? 4 : 1));
    assertThat(table.alarms()).filteredOn(day -> day >= 70).containsExactly(missed);
  }

  @Seeded
  void loadsEveryOtherWeekAreNotTakenForMonthlyOnes(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, DAYS, day -> day % 14 == seed ? table.about(50_000, 0.08) : 0);
    assertThat(table.alarms()).isEmpty();
  }
}
