package io.plimsoll.core.adaptive;

import static io.plimsoll.core.adaptive.Feed.MORNING;
import static io.plimsoll.core.adaptive.Feed.date;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
  private static Feed after(int days) {
    Feed table = new Feed(1);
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
    Feed table = new Feed(1).grow(0, 21, day -> day % 7 == 1 ? 1_200 : 3_000);
    assertThat(table.band(22).reason())
        .isEqualTo("it grows by about 1,200 on Tuesdays, with 2 days to account for");
    assertThat(table.band(21).expected()).isEqualTo(table.total() + 3_000);
    assertThat(new Feed(1).grow(0, 21, day -> 500).band(21).reason())
        .isEqualTo("it grows by about 500 a day");
  }

  @Test
  void aFewReadingsFarApartAreNotEnough() {
    Feed table = after(2).grow(60, 61, day -> 600_000);
    assertThat(table.learner().forecast(date(61), MORNING)).isEqualTo(new Forecast.TooEarly(3));
  }

  @Test
  void aRerunIsJudgedByTheFirstRunsBandAndReplacesIt() {
    Feed rerun = after(40);
    Forecast.Band first = rerun.band(40);
    rerun.add(40, MORNING, 0, Mark.NONE);
    assertThat(rerun.learner().forecast(date(40), LocalTime.NOON)).isEqualTo(first);
    rerun.add(40, LocalTime.NOON, 7_100, Mark.NONE);
    assertThat(rerun.band(41)).isEqualTo(after(40).grow(40, 41, day -> 7_100).band(41));
  }

  @Test
  void aReadingOfAnEarlierDayChangesNothing() {
    AdaptiveLearner learner = after(40).learner();
    assertThat(learner.learn(new Observation(date(30), MORNING, 5, Mark.NONE)).outlook())
        .isEqualTo(learner.outlook());
  }

  @ParameterizedTest
  @CsvSource({"1", "96"})
  void theOutlookGivesTheLearnersOwnForecastForAnyLaterDay(int loadsPerDay) {
    AdaptiveLearner learner = loaded(30, loadsPerDay);
    Outlook outlook = learner.outlook();
    for (int day = 29; day < 120; day++) {
      assertThat(outlook.forecast(date(day), MORNING))
          .isInstanceOf(Forecast.Band.class)
          .isEqualTo(learner.forecast(date(day), MORNING));
    }
  }

  @Test
  void aYearAheadAYearsGrowthIsExpected() {
    Feed table = new Feed(1).grow(0, 28, day -> 1_000);
    assertThat(table.band(27 + 365).expected()).isEqualTo(table.total() + 365_000);
  }

  @Seeded
  void aHigherSensitivityGivesABandInsideThatOfALowerOne(long seed) {
    Forecast.Band wider = null;
    for (int level = 1; level <= 10; level++) {
      Feed table = new Feed(seed, MetricKind.COUNT, new Sensitivity(level));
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
    assertThatThrownBy(() -> new Observation(date(0), MORNING, Double.NaN, Mark.NONE))
        .hasMessage("value must be a finite number, not NaN");
  }

  @ParameterizedTest
  @CsvSource({"5000, 1, 4000", "100, 96, 8000", "12, 1440, 8000"})
  void theStateAndTheOutlookStayWithinAFewKilobytes(int days, int loadsPerDay, long most)
      throws IllegalAccessException {
    AdaptiveLearner learner = loaded(days, loadsPerDay);
    assertThat(bytes(learner)).isLessThan(most);
    assertThat(bytes(learner.outlook())).isLessThan(4_000);
  }

  private static AdaptiveLearner loaded(int days, int loadsPerDay) {
    Feed table = new Feed(1);
    for (int day = 0; day < days; day++) {
      for (int load = 0; load < loadsPerDay; load++) {
        LocalTime time = LocalTime.ofSecondOfDay(86_400L * load / loadsPerDay);
        table.add(
            day,
            time,
            table.orders(day) * (day % 13 == 12 ? 3 : 1),
            day % 39 == 38 ? Mark.FALSE_ALARM : Mark.NONE);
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
