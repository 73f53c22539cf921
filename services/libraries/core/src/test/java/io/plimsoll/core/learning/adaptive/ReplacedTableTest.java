package io.plimsoll.core.learning.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

class ReplacedTableTest {
  @Seeded
  void emptyPartialAndDoubledRefreshesAlarmAndTheRecoveryPasses(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    Map<Integer, Double> faults = Map.of(30, 0.0, 45, 0.4, 46, 0.4, 60, 2.0);
    table.replace(0, 120, day -> Math.rint(table.orders(day) * faults.getOrDefault(day, 1.0)));
    assertThat(table.alarms()).containsExactly(30, 45, 46, 60);
  }

  @Seeded
  void aSteadyTableIsHeldToANarrowBand(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.replace(0, 120, day -> table.about(day == 60 || day == 61 ? 450_000 : 500_000, 0.005));
    assertThat(table.alarms()).containsExactly(60, 61);
  }

  @Seeded
  void aLastingDoublingIsAcceptedAfterFourDays(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.replace(0, 100, day -> table.orders(day) * (day < 50 || day == 80 ? 1 : 2));
    assertThat(table.alarms()).containsExactly(50, 51, 52, 53, 80);
  }

  @Seeded
  void aLastingZeroIsAcceptedAfterAWeek(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.replace(0, 100, day -> day < 50 ? table.orders(day) : 0);
    assertThat(table.alarms()).containsExactly(50, 51, 52, 53, 54, 55, 56);
  }

  @Seeded
  void underRetentionAMissedLoadAlarmsOnceAndNotAgainWhenItsDayDropsOut(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    double[] added = IntStream.range(0, 200).mapToDouble(day -> table.orders(day)).toArray();
    added[30 + 50] = 0;
    added[30 + 120] *= 2;
    table.replace(0, 170, day -> Arrays.stream(added, day + 1, day + 31).sum());
    assertThat(table.alarms()).containsExactly(50, 120);
    assertThat(table.band(170).reason()).startsWith("it stays near its last total");
  }

  @Seeded
  void aWeeklyPurgePassesAndAMissedLoadBetweenPurgesAlarms(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 120, day -> day == 65 ? 0 : table.about(day % 7 == 6 ? -60_000 : 10_000, 0.02));
    assertThat(table.alarms()).containsExactly(65);
  }

  @Seeded
  void aTableThatStartsToGrowIsLearnedAnew(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.replace(0, 50, day -> table.about(5_000_000, 0.01));
    table.grow(50, 130, day -> day == 120 ? 0 : table.orders(day));
    assertThat(table.alarms()).containsExactly(120);
  }
}
