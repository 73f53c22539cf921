package io.plimsoll.core.learning.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.Sensitivity;
import java.time.LocalTime;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnyMetricTest {
  private static SyntheticSeries table(long seed, MetricKind kind) {
    return new SyntheticSeries(seed, kind, Sensitivity.DEFAULT);
  }

  @ParameterizedTest
  @CsvSource({
    "NUMBER, 0.6, 0.6000000000000001, 0.7",
    "NUMBER, -0.6, -0.6000000000000001, 0.6",
    "NUMBER, 0, 5.5e-17, 0.01",
    "NUMBER, 0, -5.5e-17, -0.01",
    "NUMBER, 1e-20, 1.0000000001e-20, 2e-20",
    "NUMBER, 1e300, 1.0000000001e300, -1e300",
    "SHARE, 0, 0.00001, 0.02",
    "SHARE, 1, 0.9999, 0.95",
    "COUNT, 0, 0, 3",
    "COUNT, 1, 1, 0",
    "COUNT, 195, 196, 150",
    "COUNT, 1e18, 1.000000000000001e18, 2e18"
  })
  void aConstantPassesNoiseAndAlarmsOnAChange(
      MetricKind kind, double constant, double noise, double change) {
    SyntheticSeries table =
        table(1, kind).replace(0, 90, day -> day == 60 ? noise : day == 70 ? change : constant);
    assertThat(table.alarms()).containsExactly(70);
  }

  @ParameterizedTest
  @CsvSource({
    "NUMBER, -500, 20, -900",
    "NUMBER, 0, 10, 80",
    "NUMBER, 19.99, 0.5, 1999",
    "SHARE, 0.0004, 0.0004, 0.05",
    "SHARE, 0.3, 0.02, 0.6",
    "SHARE, 0.995, 0.003, 0.9",
    "COUNT, 1, 1.4, 40",
    "COUNT, 4, 3, 60",
    "COUNT, 1e18, 1e16, 5e17"
  })
  void aNoisyMetricAlarmsOnlyOnItsFault(
      MetricKind kind, double middle, double noise, double fault) {
    for (long seed = 1; seed <= 5; seed++) {
      Random random = new Random(seed);
      SyntheticSeries table = table(seed, kind);
      table.replace(
          0,
          120,
          day -> day == 70 ? fault : kind.nearest(middle + noise * (2 * random.nextDouble() - 1)));
      assertThat(table.alarms()).containsExactly(70);
    }
  }

  @Seeded
  void aTableThatGainsARowNowAndThenAlarmsOnlyOnAFlood(long seed) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 150, day -> day == 100 ? 500 : table.about(0.8, 1));
    assertThat(table.alarms()).containsExactly(100);
  }

  @Seeded
  void aSumThatGrowsAlarmsWhenItStalls(long seed) {
    SyntheticSeries table = table(seed, MetricKind.NUMBER);
    table.grow(0, 90, day -> day == 50 ? 1e-10 : table.orders(day) / 997);
    assertThat(table.alarms()).containsExactly(50);
  }

  @Seeded
  void whateverIsReadTheBandIsFiniteAndInOrder(long seed) {
    Random random = new Random(seed);
    double[] values = {0, 1, -1, 0.5, 1e18, -1e18, 1e-300, Double.MAX_VALUE, -Double.MAX_VALUE};
    for (MetricKind kind : MetricKind.values()) {
      for (int readingsPerDay : new int[] {1, 10}) {
        SyntheticSeries table = table(seed, kind);
        int day = 0;
        for (int reading = 0; reading < 300; reading++) {
          day +=
              random.nextInt(readingsPerDay) > 0
                  ? 0
                  : 1 + random.nextInt(10) / 9 * random.nextInt(50);
          double value =
              random.nextInt(20) == 0
                  ? values[random.nextInt(values.length)]
                  : table.total() + random.nextInt(9);
          ReadingLabel label =
              random.nextInt(5) == 0
                  ? List.of(ReadingLabel.values()).get(random.nextInt(4))
                  : ReadingLabel.NONE;
          table.read(day, LocalTime.ofSecondOfDay(random.nextInt(86_400)), value, label);
          if (table.learner().forecast(SyntheticSeries.date(day + 1), LocalTime.NOON)
              instanceof Forecast.Band band) {
            assertThat(band.expected()).isFinite().isBetween(band.min(), band.max());
            assertThat(List.of(band.min(), band.max())).allMatch(Double::isFinite);
          }
        }
      }
    }
  }
}
