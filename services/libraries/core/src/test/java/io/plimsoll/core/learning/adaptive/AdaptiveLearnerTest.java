package io.plimsoll.core.learning.adaptive;

import static io.plimsoll.core.learning.adaptive.SyntheticSeries.MORNING;
import static io.plimsoll.core.learning.adaptive.SyntheticSeries.date;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.Sensitivity;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdaptiveLearnerTest {
  private static SyntheticSeries after(int days) {
    SyntheticSeries table = new SyntheticSeries(1);
    return table.grow(0, days, table::orders);
  }

  @ParameterizedTest
  @CsvSource({"0, 21", "1, 20", "5, 16", "6, 15", "20, 1"})
  void shortHistorySaysHowManyDaysAreMissing(int days, int needed) {
    assertThat(after(days).learner().forecast(date(days), MORNING))
        .isEqualTo(new Forecast.TooEarly(needed));
  }

  @Test
  void threeWeeksOfHistoryGiveABandAndItsReason() {
    SyntheticSeries table = new SyntheticSeries(1).grow(0, 21, day -> day % 7 == 1 ? 1_200 : 3_000);
    assertThat(table.band(22).reason())
        .isEqualTo("it grows by about 1,200 on Tuesdays, with 2 days to account for");
    assertThat(table.band(21).expected()).isEqualTo(table.total() + 3_000);
    assertThat(new SyntheticSeries(1).grow(0, 21, day -> 500).band(21).reason())
        .isEqualTo("it grows by about 500 a day");
  }

  @Test
  void aFewReadingsFarApartAreNotEnough() {
    SyntheticSeries table = after(2).grow(60, 61, day -> 600_000);
    assertThat(table.learner().forecast(date(61), MORNING)).isEqualTo(new Forecast.TooEarly(3));
  }

  @Test
  void aRerunIsJudgedByTheFirstRunsBandAndReplacesIt() {
    SyntheticSeries rerun = after(40);
    Forecast.Band first = rerun.band(40);
    rerun.add(40, MORNING, 0, ReadingLabel.NONE);
    assertThat(rerun.learner().forecast(date(40), LocalTime.NOON)).isEqualTo(first);
    rerun.add(40, LocalTime.NOON, 7_100, ReadingLabel.NONE);
    assertThat(rerun.band(41)).isEqualTo(after(40).grow(40, 41, day -> 7_100).band(41));
  }

  @Test
  void aReadingOfAnEarlierDayChangesNothing() {
    AdaptiveLearner learner = after(40).learner();
    assertThat(learner.learn(new Observation(date(30), MORNING, 5, ReadingLabel.NONE)).horizon())
        .isEqualTo(learner.horizon());
  }

  @ParameterizedTest
  @CsvSource({"1", "96"})
  void theHorizonGivesTheLearnersOwnForecastForAnyLaterDay(int loadsPerDay) {
    AdaptiveLearner learner = loaded(30, loadsPerDay);
    ForecastHorizon horizon = learner.horizon();
    for (int day = 29; day < 120; day++) {
      assertThat(horizon.forecast(date(day), MORNING))
          .isInstanceOf(Forecast.Band.class)
          .isEqualTo(learner.forecast(date(day), MORNING));
    }
  }

  @Test
  void aYearAheadAYearsGrowthIsExpected() {
    SyntheticSeries table = new SyntheticSeries(1).grow(0, 28, day -> 1_000);
    assertThat(table.band(27 + 365).expected()).isEqualTo(table.total() + 365_000);
  }

  @Seeded
  void aHigherSensitivityGivesABandInsideThatOfALowerOne(long seed) {
    Forecast.Band wider = null;
    for (int level = 1; level <= 10; level++) {
      SyntheticSeries table = new SyntheticSeries(seed, MetricKind.COUNT, new Sensitivity(level));
      Forecast.Band band =
          table.grow(0, 60, day -> table.about(10_000, day % 9 == 0 ? 0.7 : 0.1)).band(60);
      if (wider != null) {
        assertThat(band.min()).isGreaterThan(wider.min());
        assertThat(band.max()).isLessThan(wider.max());
      }
      wider = band;
    }
  }

  @Test
  void badSettingsAndValuesAreRefusedByName() {
    assertThatThrownBy(() -> new Sensitivity(11))
        .hasMessage("sensitivity must be from 1 to 10, not 11");
    assertThatThrownBy(() -> new Observation(date(0), MORNING, Double.NaN, ReadingLabel.NONE))
        .hasMessage("value must be a finite number, not NaN");
  }

  @ParameterizedTest
  @CsvSource({"5000, 1, 4000", "100, 96, 8000", "12, 1440, 8000"})
  void theStateAndTheHorizonStayWithinAFewKilobytes(int days, int loadsPerDay, long most)
      throws IllegalAccessException {
    AdaptiveLearner learner = loaded(days, loadsPerDay);
    assertThat(bytes(learner)).isLessThan(most);
    assertThat(bytes(learner.horizon())).isLessThan(4_000);
  }

  private static AdaptiveLearner loaded(int days, int loadsPerDay) {
    SyntheticSeries table = new SyntheticSeries(1);
    for (int day = 0; day < days; day++) {
      for (int load = 0; load < loadsPerDay; load++) {
        LocalTime time = LocalTime.ofSecondOfDay(86_400L * load / loadsPerDay);
        table.add(
            day,
            time,
            table.orders(day) * (day % 13 == 12 ? 3 : 1),
            day % 39 == 38 ? ReadingLabel.FALSE_ALARM : ReadingLabel.NONE);
      }
    }
    return table.learner();
  }

  /** The size of everything that an object holds, if it were written out plainly. */
  private static long bytes(@Nullable Object object) throws IllegalAccessException {
    if (object == null || object instanceof Enum || object instanceof Boolean) {
      return 1;
    }
    if (object instanceof Integer || object instanceof Float) {
      return 4;
    }
    if (object instanceof Number || object instanceof LocalDate || object instanceof LocalTime) {
      return 8;
    }
    if (object instanceof double[] numbers) {
      return 8L * numbers.length;
    }
    long sum = 0;
    if (object instanceof Collection<?> elements) {
      for (Object element : elements) {
        sum += bytes(element);
      }
      return sum;
    }
    for (Field field : object.getClass().getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        sum += bytes(field.get(object));
      }
    }
    return sum;
  }
}
