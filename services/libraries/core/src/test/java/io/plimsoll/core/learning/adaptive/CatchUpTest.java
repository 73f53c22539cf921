package io.plimsoll.core.learning.adaptive;

import static io.plimsoll.core.learning.adaptive.SyntheticSeries.MORNING;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.ReadingLabel;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatchUpTest {
  /** The alarms when the loads from a Tuesday on are so many times their size. */
  private static List<Integer> alarms(long seed, ReadingLabel first, double... factors) {
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 50, table::orders);
    for (int at = 0; at < factors.length; at++) {
      double rows = Math.rint(table.orders(50 + at) * factors[at]);
      table.add(50 + at, MORNING, rows, at == 0 ? first : ReadingLabel.NONE);
    }
    return table.alarms();
  }

  @Seeded
  void theExactRepairPassesOnce(long seed) {
    assertThat(alarms(seed, ReadingLabel.NONE, 0.4, 1.6, 1.6)).containsExactly(50, 52);
  }

  @Seeded
  void aDuplicateAfterAPartialLoadOrALongerOutageAlarms(long seed) {
    assertThat(alarms(seed, ReadingLabel.NONE, 0.3, 2)).containsExactly(50, 51);
    assertThat(alarms(seed, ReadingLabel.NONE, 0, 0, 2)).containsExactly(50, 51, 52);
  }

  @Seeded
  void aMissedOrPartialLoadAfterADuplicateAlarms(long seed) {
    assertThat(alarms(seed, ReadingLabel.NONE, 2, 0)).containsExactly(50, 51);
    assertThat(alarms(seed, ReadingLabel.NONE, 2, 0.45)).containsExactly(50, 51);
    assertThat(alarms(seed, ReadingLabel.NONE, 3, 0)).containsExactly(50, 51);
  }

  @Seeded
  void aFalseOrMildAlarmEarnsNothing(long seed) {
    assertThat(alarms(seed, ReadingLabel.FALSE_ALARM, 0, 2)).containsExactly(50, 51);
    assertThat(alarms(seed, ReadingLabel.NONE, 1.28, 0.5)).containsExactly(50, 51);
    SyntheticSeries table = new SyntheticSeries(seed);
    table.grow(0, 51, day -> table.about(day == 50 ? 7_500 : 10_000, 0.02));
    assertThat(table.alarms()).containsExactly(50);
    assertThat(table.band(51).repairs()).isEmpty();
  }

  @Test
  void aRepairIsShownWithItsOwnLimits() {
    SyntheticSeries table = new SyntheticSeries(1).grow(0, 51, day -> day == 50 ? 0 : 10_000);
    Forecast.Band shown = table.band(51).limitsFor(table.total() + 20_000);
    assertThat(shown.min() - table.total()).isBetween(17_000.0, 19_000.0);
    assertThat(shown.max() - table.total()).isBetween(21_000.0, 23_000.0);
    assertThat(table.band(51).contains(table.total() + 15_000)).isFalse();
  }
}
