package io.plimsoll.core.learning.adaptive;

import static io.plimsoll.core.learning.adaptive.SyntheticSeries.MORNING;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.learning.ReadingLabel;
import java.util.List;
import java.util.Map;

class ReadingLabelsTest {
  private static SyntheticSeries after42Days(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    return table.grow(0, 42, table::orders);
  }

  @Seeded
  void aFalseAlarmLetsTheLikePassButNotWorse(long seed) {
    SyntheticSeries table = after42Days(seed);
    table.add(42, MORNING, 20_000, ReadingLabel.FALSE_ALARM);
    Map<Integer, Double> factors = Map.of(58, 2.0, 65, 4.0, 72, 0.0);
    table.grow(43, 80, day -> table.orders(day) * factors.getOrDefault(day, 1.0));
    assertThat(table.alarms()).containsExactly(42, 65, 72);
  }

  @Seeded
  void aAcceptedEmptyDayExcusesOnlyItsWeekday(long seed) {
    SyntheticSeries table = after42Days(seed);
    table.add(42, MORNING, 0, ReadingLabel.FALSE_ALARM);
    table.grow(43, 80, day -> day == 56 || day == 65 ? 0 : table.orders(day));
    assertThat(table.alarms()).containsExactly(42, 65);
  }

  @Seeded
  void aAcceptedPurgePassesEachTimeItComes(long seed) {
    SyntheticSeries table = after42Days(seed);
    table.add(42, MORNING, -250_000, ReadingLabel.FALSE_ALARM);
    table.grow(43, 300, day -> day % 30 == 12 ? -250_000 : table.orders(day));
    assertThat(table.alarms()).containsExactly(42);
  }

  @Seeded
  void aRebaselineAcceptsANewGrowthAtOnce(long seed) {
    SyntheticSeries table = after42Days(seed);
    table.add(42, MORNING, 30_000, ReadingLabel.REBASELINE);
    table.grow(43, 80, day -> table.orders(day) * (day == 65 ? 1 : 3));
    assertThat(table.alarms()).containsExactly(42, 65);
  }

  @Seeded
  void aRebaselineAcceptsAOneOffImportWithoutExpectingAnother(long seed) {
    for (double rows : List.of(100_000.0, 9_000_000.0, -900_000.0)) {
      SyntheticSeries table = after42Days(seed);
      table.add(42, MORNING, rows, ReadingLabel.REBASELINE);
      table.grow(43, 80, day -> table.orders(day) * (day == 45 ? 0 : day == 58 ? 2 : 1));
      assertThat(table.alarms()).containsExactly(42, 45, 58);
    }
  }

  @Seeded
  void aRebaselineAcceptsARefreshedTablesNewSizeAtOnce(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.replace(0, 42, day -> table.about(500_000, 0.01));
    table.read(42, MORNING, 100_000, ReadingLabel.REBASELINE);
    table.replace(43, 80, day -> table.about(day == 60 ? 500_000 : 100_000, 0.01));
    assertThat(table.alarms()).containsExactly(42, 60);
  }

  @Seeded
  void aQuietPeriodTeachesNothingHoweverLong(long seed) {
    SyntheticSeries table = after42Days(seed);
    for (int day = 42; day < 56; day++) {
      table.add(day, MORNING, table.about(1_000, 0.1), ReadingLabel.QUIET);
    }
    table.alarms().clear();
    table.grow(56, 80, day -> day == 57 ? 1_000 : table.orders(day));
    assertThat(table.alarms()).containsExactly(57);
  }

  @Seeded
  void whatAQuietPeriodHeldBackMayBeCaughtUp(long seed) {
    SyntheticSeries table = after42Days(seed);
    table.add(42, MORNING, 0, ReadingLabel.QUIET);
    table.add(43, MORNING, 0, ReadingLabel.QUIET);
    table.alarms().clear();
    table.grow(44, 60, day -> table.orders(day) * (day == 44 || day == 51 ? 3 : 1));
    assertThat(table.alarms()).containsExactly(51);
  }
}
