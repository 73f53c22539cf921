package io.plimsoll.core.learning.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.ReadingLabel;
import java.time.LocalTime;
import java.util.function.IntToDoubleFunction;

class FrequentLoadsTest {
  private static final int LOADS = 96;
  private static final int NOON = 48;

  /** Four times as busy at noon as at midnight. */
  private static double usual(int load) {
    return 1_000 - 600 * Math.cos(2 * Math.PI * load / LOADS);
  }

  /** Each load comes up to four minutes late. */
  private static LocalTime time(SyntheticSeries table, int load) {
    return LocalTime.MIN.plusSeconds(900L * load + (long) table.about(120, 1));
  }

  private static void load(SyntheticSeries table, int first, int end, IntToDoubleFunction factor) {
    for (int day = first; day < end; day++) {
      for (int load = 0; load < LOADS; load++) {
        double rows =
            usual(load) * (SyntheticSeries.isWeekend(day) ? 0.6 : 1) * factor.applyAsDouble(load);
        table.add(day, time(table, load), table.about(rows, 0.1), ReadingLabel.NONE);
      }
    }
  }

  private static SyntheticSeries after24Days(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    load(table, 0, 24, load -> 1);
    return table;
  }

  @Seeded
  void eachLoadIsJudgedAgainstItsTimeOfDay(long seed) {
    SyntheticSeries table = after24Days(seed);
    load(table, 24, 25, load -> load == NOON ? 0 : 1);
    load(table, 25, 26, load -> load == NOON ? usual(0) / usual(NOON) : 1);
    load(table, 26, 28, load -> 1);
    load(table, 28, 29, load -> load == 1 ? usual(NOON) / usual(1) : 1);
    load(table, 29, 32, load -> 1);
    assertThat(table.alarms()).containsExactly(24, 25, 28);
  }

  @Seeded
  void anOutageAlarmsAtEachLoadAndItsCatchUpPasses(long seed) {
    SyntheticSeries table = after24Days(seed);
    load(table, 24, 25, load -> load >= NOON && load < NOON + 4 ? 0 : load == NOON + 4 ? 5 : 1);
    load(table, 25, 28, load -> 1);
    assertThat(table.alarms()).containsExactly(24, 24, 24, 24);
  }

  @Seeded
  void aMissedLoadAfterADuplicateAlarms(long seed) {
    SyntheticSeries table = after24Days(seed);
    load(table, 24, 25, load -> load == NOON ? 4 : load == NOON + 2 ? 0 : 1);

    assertThat(table.alarms()).containsExactly(24, 24);
  }

  @Seeded
  void aStallAlarmsAtEveryLoadForAsLongAsItLasts(long seed) {
    SyntheticSeries table = after24Days(seed);
    load(table, 24, 32, load -> 0);
    load(table, 32, 34, load -> 1);
    assertThat(table.alarms()).hasSize(8 * LOADS).doesNotContain(32, 33);
  }

  @Seeded
  void aLastingDoublingIsAcceptedWithinFourDays(long seed) {
    SyntheticSeries table = after24Days(seed);
    load(table, 24, 34, load -> 2);
    assertThat(table.alarms()).contains(24).allMatch(day -> day < 28);
  }

  @Seeded
  void aRebaselineHoldsFromTheNextLoad(long seed) {
    SyntheticSeries table = after24Days(seed);
    for (int load = 0; load < LOADS; load++) {
      double rows = table.about(usual(load) * (load < NOON ? 1 : 3), 0.1);
      table.add(
          24, time(table, load), rows, load == NOON ? ReadingLabel.REBASELINE : ReadingLabel.NONE);
    }
    load(table, 25, 30, load -> 3);
    assertThat(table.alarms()).containsExactly(24);
  }

  @Seeded
  void aNightlyBatchAndIdleHoursAreLearned(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    IntToDoubleFunction factor = load -> load == 8 ? 30 : load < 24 ? 0 : 1;
    load(table, 0, 30, factor);
    load(table, 30, 31, load -> load == NOON ? 0 : factor.applyAsDouble(load));
    assertThat(table.alarms()).containsExactly(30);
  }

  @Seeded
  void officeHoursNeedNoReadingsAtNightOrAtTheWeekend(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    for (int day = 0; day < 40; day++) {
      for (int load = 32; load < 72 && !SyntheticSeries.isWeekend(day); load++) {
        double rows = day == 35 && load == 32 ? 0 : table.about(usual(load), 0.1);
        table.add(day, time(table, load), rows, ReadingLabel.NONE);
      }
    }
    assertThat(table.alarms()).containsExactly(35);
  }

  @Seeded
  void aBusinessDayMayBeginAtAnyHour(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    for (int day = 0; day < 30; day++) {
      for (int load = 0; load < LOADS; load++) {
        double rows = day == 25 && load == 80 ? 0 : table.about(usual(load), 0.1);
        table.add(day, time(table, load).plusHours(6), rows, ReadingLabel.NONE);
      }
    }
    assertThat(table.alarms()).containsExactly(25);
  }

  @Seeded
  void aDaysPartitionThatFillsUpIsJudgedByHowFullItShouldBe(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    for (int day = 0; day < 30; day++) {
      double rows = 0;
      for (int load = 0; load < LOADS; load++) {
        rows += table.about(usual(load), 0.1);
        table.read(
            day, time(table, load), day == 25 && load == NOON ? 2 * rows : rows, ReadingLabel.NONE);
      }
    }
    assertThat(table.alarms()).containsExactly(25);
  }

  @Seeded
  void anHorizonFromYesterdayStillKnowsTheTimeOfDay(long seed) {
    SyntheticSeries table = after24Days(seed);
    Forecast.Band noon =
        (Forecast.Band)
            table.learner().horizon().forecast(SyntheticSeries.date(25), LocalTime.NOON);
    assertThat(noon.expected() - table.total()).isBetween(135_000.0, 155_000.0);
    assertThat(noon.contains(table.total() + 48_000)).isFalse();
  }
}
