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

  enum Shape {
    FLAT,
    QUIET_WEEKENDS,
    WEEKDAYS_ONLY,
    GROWING,
    WEEKLY,
    MONTHLY;

    /** The day's rows as a multiple of the table's size, or 0 if it is not loaded. */
    double factor(int day) {
      return switch (this) {
        case FLAT -> 1;
        case QUIET_WEEKENDS -> SyntheticSeries.isWeekend(day) ? 0.4 : 1;
        case WEEKDAYS_ONLY -> SyntheticSeries.isWeekend(day) ? 0 : 1;
        case GROWING -> Math.pow(1.005, day);
        case WEEKLY -> day % 7 == 0 ? 1 : 0;
        case MONTHLY -> SyntheticSeries.date(day).getDayOfMonth() == 1 ? 1 : 0;
      };
    }
  }

  /** Each table is judged on 50 loads, after 21. A noise of 0 stands for Poisson counts. */
  @Test
  void healthyTablesAreQuietAndTheirGrossFaultsAreCaught() {
    Random random = new Random(1);
    int days = 0;
    int alarms = 0;
    int faults = 0;
    int passed = 0;
    for (int draw = 0; draw < 6; draw++) {
      for (Shape shape : Shape.values()) {
        for (double noise : new double[] {0, 0.02, 0.05, 0.08, 0.1}) {
          double size = noise == 0 ? 3 << draw : 300 * Math.pow(4, draw);
          SyntheticSeries table = table(0);
          for (int day = random.nextInt(365), first = day, loads = 0; loads < 71; day++) {
            double mean = size * shape.factor(shape == Shape.GROWING ? day - first : day);
            double rows = draw(random, mean, noise);
            if (rows > 0 && loads++ >= 21) {
              Forecast.Band band = table.band(day);
              assertThat(band.min()).isLessThanOrEqualTo(0.8 * band.expected() + 1);
              assertThat(band.max()).isGreaterThanOrEqualTo(1.25 * band.expected() - 1);
              days++;
              alarms += band.contains(rows) ? 0 : 1;
              if (noise > 0) {
                faults += 2;
                passed += (band.contains(2 * rows) ? 1 : 0) + (band.contains(0.4 * rows) ? 1 : 0);
              }
            }
            if (rows > 0) {
              table.read(day, MORNING, rows, ReadingLabel.NONE);
            }
          }
        }
      }
    }
    assertThat(100.0 * alarms / days).as("false alarms per 100 days").isLessThan(0.15);
    assertThat(100.0 * passed / faults).as("percent of faults that pass").isLessThan(1);
  }

  private static double draw(Random random, double mean, double noise) {
    if (noise > 0) {
      return Math.rint(mean * (1 + noise * random.nextGaussian()));
    }
    int events = 0;
    for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
      events++;
    }
    return events;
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
  void aSmallCountMayVaryByChanceThoughItHardlyHas() {
    Forecast.Band band = table(1).replace(0, 30, day -> day % 5 == 0 ? 10 : 9).band(30);
    assertThat(band.min()).isBetween(1.0, 2.0);
    assertThat(band.max()).isBetween(20.0, 25.0);
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 1", "3, 2, 4", "12, 10, 15"})
  void aCountThatIsAlwaysTheSameMayNotDoubleOrHalve(int rows, int min, int max) {
    Forecast.Band band = table(1).replace(0, 30, day -> rows).band(30);
    assertThat(band.min()).isEqualTo(min);
    assertThat(band.max()).isEqualTo(max);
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
