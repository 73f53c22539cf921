package io.plimsoll.core.learning.adaptive;

import static io.plimsoll.core.learning.adaptive.SyntheticSeries.MORNING;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.Sensitivity;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeriodRowsTest {
  private static SyntheticSeries table(long seed) {
    return new SyntheticSeries(seed, MetricKind.PERIOD_ROWS, Sensitivity.DEFAULT);
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "3, 0.6", "40, 0.16", "1000, 0", "1000, 0.05", "1000, 0.15", "100000, 0.25"})
  void noiseSeldomAlarms(double size, double noise) {
    int alarms = 0;
    for (long seed = 1; seed <= 20; seed++) {
      Random random = new Random(seed);
      IntToDoubleFunction rows =
          day -> Math.max(1, Math.rint(size * (1 + noise * random.nextGaussian())));
      alarms += table(seed).replace(0, 71, rows).alarms().size();
    }
    assertThat(alarms).as("false alarms in 1,000 days").isLessThanOrEqualTo(noise < 0.1 ? 0 : 6);
  }

  @Seeded
  void faultsWithinAWeekDoNotHideEachOther(long seed) {
    Map<Integer, Double> faults = Map.of(22, 0.0, 23, 2.0, 24, 0.5, 26, 2.0, 27, 0.5, 28, 0.5);
    SyntheticSeries table = table(seed);
    table.replace(0, 60, day -> table.about(800 * faults.getOrDefault(day, 1.0), 0.15));
    assertThat(table.alarms()).containsExactly(22, 23, 24, 26, 27, 28);
  }

  @Seeded
  void aGrowingSnapshotIsJudgedByItsSizeAndOwesNothing(long seed) {
    Map<Integer, Double> factors = Map.of(40, 0.82, 45, 1.22, 50, 0.6, 51, 1.4, 60, 1.6);
    SyntheticSeries table = table(seed);
    table.replace(0, 90, day -> Math.rint((50_000 + 20 * day) * factors.getOrDefault(day, 1.0)));
    assertThat(table.alarms()).containsExactly(50, 51, 60);
    assertThat(table.band(90).reason()).isEqualTo("it is about 51,800");
  }

  @Test
  void aSmallCountMayVaryByChanceThoughItNeverHas() {
    Forecast.Band band = table(1).replace(0, 30, day -> 9).band(30);
    assertThat(band.min()).isBetween(1.0, 2.0);
    assertThat(band.max()).isBetween(20.0, 25.0);
  }

  @ParameterizedTest
  @CsvSource({"7", "15", "30"})
  void readingsFarApartAreJudgedAlike(int apart) {
    SyntheticSeries table = table(apart);
    for (int period = 0; period < 50; period++) {
      double rows = table.about(period == 25 ? 2_000 : period == 30 ? 500 : 1_000, 0.12);
      table.read(period * apart, MORNING, rows, ReadingLabel.NONE);
    }
    assertThat(table.alarms()).containsExactly(25 * apart, 30 * apart);
  }
}
