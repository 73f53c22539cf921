package io.plimsoll.core.learning.managed;

import static io.plimsoll.core.Fixtures.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.DaySummary;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangeLearnerTest {
  private static final LocalDate FIRST = LocalDate.parse("2026-01-01");

  @Test
  void sevenSteadyDaysGiveLimitsWithNoMargin() {
    assertThat(learn(ManagedCheckKind.DAILY_CHANGE, 6, day -> 100 + 10 * day)).isEmpty();
    assertThat(learn(ManagedCheckKind.DAILY_CHANGE, 7, day -> 100 + 10 * day))
        .containsExactly(dayLimits(6, 10, 10));
  }

  @Test
  void theMarginStartsAtOneAndAHalfDeviationsThenTwoAndNarrowsToOne() {
    // Changes alternate between 0 and 100. The deviation of six is 54.77, of seven 53.45, of 27 is
    // 50.92.
    IntToLongFunction counts = day -> 100L * (day / 2);

    assertThat(learn(ManagedCheckKind.DAILY_CHANGE, 9, counts))
        .containsExactly(dayLimits(6, -83, 183), dayLimits(7, -107, 207), dayLimits(8, -105, 205));
    assertThat(learn(ManagedCheckKind.DAILY_CHANGE, 60, counts)).endsWith(dayLimits(59, -51, 151));
  }

  @Test
  void aFalseAlarmWidensTheMarginAgain() {
    List<DatedLimits> datedLimits =
        ManagedLearnerTest.learner(
                ManagedCheckKind.DAILY_CHANGE,
                BusinessCalendar.PLAIN,
                history(60, day -> 100L * (day / 2)),
                FIRST.plusDays(58))
            .learn()
            .datedLimits();

    assertThat(datedLimits)
        .endsWith(dayLimits(57, -51, 151), dayLimits(58, -102, 202), dayLimits(59, -101, 201));
  }

  @ParameterizedTest
  @CsvSource({"DAILY_CHANGE, 7, 10", "WEEKLY_CHANGE, 28, 70", "FOUR_WEEK_CHANGE, 112, 280"})
  void eachPeriodAppearsOnceHistorySpansEnoughDays(ManagedCheckKind learner, int span, int change) {
    assertThat(learn(learner, span - 1, day -> 10L * day)).isEmpty();
    assertThat(learn(learner, span, day -> 10L * day))
        .containsExactly(dayLimits(span - 1, change, change));
  }

  @Test
  void aChangeNeedsBothOfItsDaysInsideTheWindow() {
    IntToLongFunction jumpAfterFirstDay = day -> day == 0 ? 0 : 1000 + 10L * day;

    List<DatedLimits> datedLimits = learn(ManagedCheckKind.DAILY_CHANGE, 29, jumpAfterFirstDay);

    assertThat(datedLimits.get(datedLimits.size() - 2).widest().max())
        .isGreaterThan(BigDecimal.valueOf(1010));
    assertThat(datedLimits).endsWith(dayLimits(28, 10, 10));
  }

  @Test
  void aContainerMeasuredEveryOtherDayHasNoDailyChanges() {
    assertThat(learn(ManagedCheckKind.DAILY_CHANGE, 40, day -> day % 2 == 0 ? day : -1)).isEmpty();
  }

  @Test
  void aMarginThatIsExactlyWholeIsNotRoundedFurther() {
    SampleSpread spread = SampleSpread.of(List.of(third(1), third(2), third(3)));

    assertThat(spread.widenedBy(Ratio.of(3)))
        .isEqualTo(new Range(BigDecimal.valueOf(-1), BigDecimal.valueOf(2)));
    assertThat(spread.widenedBy(Ratio.of(1)))
        .isEqualTo(new Range(BigDecimal.ZERO, BigDecimal.valueOf(2)));
  }

  private static Ratio third(int thirds) {
    return Ratio.of(thirds).dividedBy(Ratio.of(3));
  }

  private static DatedLimits dayLimits(int day, long min, long max) {
    return new DatedLimits(
        FIRST.plusDays(day), List.of(new Range(BigDecimal.valueOf(min), BigDecimal.valueOf(max))));
  }

  private static List<DatedLimits> learn(
      ManagedCheckKind learner, int days, IntToLongFunction counts) {
    return ManagedLearnerTest.learner(
            learner, BusinessCalendar.PLAIN, history(days, counts), LocalDate.EPOCH)
        .learn()
        .datedLimits();
  }

  /** A negative count is a day without one. */
  private static NavigableMap<LocalDate, DaySummary> history(int days, IntToLongFunction counts) {
    NavigableMap<LocalDate, DaySummary> history = new TreeMap<>();
    for (int day = 0; day < days; day++) {
      BigDecimal count = BigDecimal.valueOf(counts.applyAsLong(day));
      LocalDate date = FIRST.plusDays(day);
      if (count.signum() >= 0) {
        history.put(
            date,
            new DaySummary(
                ORDERS,
                Series.ROW_COUNT,
                new Day(Calendar.UTC_DAY, date),
                count,
                1,
                count,
                Instant.EPOCH));
      }
    }
    return history;
  }
}
