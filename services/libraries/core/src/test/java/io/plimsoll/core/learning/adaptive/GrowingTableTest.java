package io.plimsoll.core.learning.adaptive;

import static io.plimsoll.core.learning.adaptive.SyntheticSeries.MORNING;
import static io.plimsoll.core.learning.adaptive.SyntheticSeries.date;
import static io.plimsoll.core.learning.adaptive.SyntheticSeries.isWeekend;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.learning.ReadingLabel;
import java.time.LocalDate;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

class GrowingTableTest {
  @Seeded
  void aPartialLoadOfANoisyTableAlarmsThoughItOftenSpikes(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 80, day -> table.about(day % 5 == 2 ? 1_500 : 1_000, 0.2));
    assertThat(table.band(80).contains(table.total() + 300)).isFalse();
    assertThat(table.band(80).contains(table.total() + 750)).isTrue();
  }

  private static SyntheticSeries withFaults(long seed, Map<Integer, Double> factors) {
    SyntheticSeries table = new SyntheticSeries(seed);
    return table.grow(0, 120, day -> Math.rint(table.orders(day) * factors.getOrDefault(day, 1.0)));
  }

  @Seeded
  void missedPartialAndDuplicateLoadsAlarmAndNothingElseDoes(long seed) {
    SyntheticSeries table = withFaults(seed, Map.of(30, 0.0, 45, 0.4, 60, 2.0, 75, 0.0, 93, 1.6));
    assertThat(table.alarms()).containsExactly(30, 45, 60, 75, 93);
  }

  @Seeded
  void shrinkingAlarms(long seed) {
    assertThat(withFaults(seed, Map.of(40, -0.001, 60, -5.0)).alarms()).containsExactly(40, 60);
  }

  @Seeded
  void anOutageAlarmsDailyAndItsCatchUpPassesUnlearned(long seed) {
    SyntheticSeries table = withFaults(seed, Map.of(42, 0.0, 43, 0.0, 44, 0.0, 45, 4.0, 50, 2.0));
    assertThat(table.alarms()).containsExactly(42, 43, 44, 50);
  }

  @Seeded
  void aCatchUpInPartsAlarmsUntilItIsWhole(long seed) {
    SyntheticSeries table = withFaults(seed, Map.of(42, 0.0, 43, 0.0, 45, 2.0, 46, 2.0));

    assertThat(table.alarms()).containsExactly(42, 43, 45);
  }

  @Seeded
  void removingADuplicateLoadPasses(long seed) {
    assertThat(withFaults(seed, Map.of(43, 3.0, 44, -1.0)).alarms()).containsExactly(43);
  }

  @Seeded
  void aFaultAmongTheFirstDaysIsNotLearned(long seed) {
    SyntheticSeries table = withFaults(seed, Map.of(3, 0.0, 9, 2.0, 24, 0.0, 30, 2.0));
    assertThat(table.alarms()).containsExactly(24, 30);
  }

  @Seeded
  void aLastingDoublingIsAcceptedAfterFourDays(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 100, day -> table.orders(day) * (day < 50 || day == 80 ? 1 : 2));
    assertThat(table.alarms()).containsExactly(50, 51, 52, 53, 80);
  }

  @Seeded
  void theOldLevelMayReturnSoonAfterANewOne(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 100, day -> table.orders(day) * (day >= 50 && day < 57 ? 2 : 1));
    assertThat(table.alarms()).containsExactly(50, 51, 52, 53);
  }

  @Seeded
  void aStallIsNeverAccepted(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 150, day -> day >= 40 && day < 130 ? 0 : table.orders(day));
    assertThat(table.alarms()).isEqualTo(IntStream.range(40, 130).boxed().toList());
  }

  @Seeded
  void aTrendIsFollowed(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(
        0, 150, day -> Math.rint(table.orders(day) * Math.pow(1.02, day) * (day == 100 ? 0.4 : 1)));
    assertThat(table.alarms()).containsExactly(100);
  }

  @Seeded
  void closedWeekendsPassAndAnEmptyMondayAlarms(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 100, day -> isWeekend(day) || day == 49 ? 0 : table.orders(day));
    assertThat(table.alarms()).containsExactly(49);
    assertThat(table.band(103).reason()).startsWith("it seldom grows on Saturdays");
  }

  @Seeded
  void onAClosedDayAnOrdinaryLoadPassesAndAHugeOneAlarms(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    Map<Integer, Double> extra = Map.of(40, 9_000.0, 61, 50_000.0);
    table.grow(0, 100, day -> isWeekend(day) ? extra.getOrDefault(day, 0.0) : table.orders(day));
    assertThat(table.alarms()).containsExactly(61);
  }

  @Seeded
  void weekendsThatAreNeverReadAddNothingToMonday(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    for (int week = 0; week < 14; week++) {
      table.grow(
          7 * week, 7 * week + 5, day -> table.orders(day) * (day == 49 ? 2 : day == 70 ? 0 : 1));
    }
    assertThat(table.alarms()).containsExactly(49, 70);
  }

  @Seeded
  void aWeekdayThatClosesForGoodIsLearnedInTwoWeeks(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 100, day -> day > 42 && isWeekend(day) ? 0 : table.orders(day));
    assertThat(table.alarms()).containsExactly(47, 48, 54, 55);
  }

  @Seeded
  void afterAGapTheGrowthOfAllItsDaysIsExpected(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 42, table::orders).grow(46, 47, day -> 50_000).grow(47, 56, table::orders);
    table.grow(60, 61, table::orders).grow(61, 80, table::orders);
    assertThat(table.alarms()).containsExactly(60);
  }

  @Seeded
  void monthEndsAlarmOnceAndAreThenExpected(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    IntToDoubleFunction factor = day -> date(day + 1).getDayOfMonth() == 1 ? 3 : 1;
    table.grow(0, 205, day -> table.orders(day) * factor.applyAsDouble(day));
    assertThat(table.band(205).reason()).contains("at a month's end");
    table.grow(205, 230, day -> table.orders(day) * (day == 220 ? 3 : 1));
    assertThat(table.alarms())
        .map(SyntheticSeries::date)
        .map(LocalDate::toString)
        .containsExactly("2024-01-31", "2024-07-31", "2024-08-15");
  }

  @Seeded
  void aMonthEndMayBeTheLastWorkingDay(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    IntToDoubleFunction factor =
        day -> date(day + (day % 7 == 4 ? 3 : 1)).getMonth() != date(day).getMonth() ? 3 : 1;
    table.grow(0, 330, day -> isWeekend(day) ? 0 : table.orders(day) * factor.applyAsDouble(day));
    assertThat(table.alarms()).containsExactly(23);
  }

  @Seeded
  void anotherDayOfTheMonthIsLearnedFromTwoMonths(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 200, day -> table.orders(day) * (date(day).getDayOfMonth() == 5 ? 3 : 1));
    assertThat(table.alarms()).containsExactly(28, 57);
  }

  @Seeded
  void aBadReloadAlarmsUntilItIsRepaired(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 40, table::orders);
    double good = table.total();
    table.replace(40, 42, day -> good / 2 + 10_000 * (day - 39));
    table.read(42, MORNING, good + 24_000, ReadingLabel.NONE);
    assertThat(table.grow(43, 60, table::orders).alarms()).containsExactly(40, 41);
  }
}
