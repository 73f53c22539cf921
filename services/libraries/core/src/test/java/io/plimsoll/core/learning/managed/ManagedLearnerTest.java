package io.plimsoll.core.learning.managed;

import static io.plimsoll.core.Fixtures.ORDERS;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DateRange;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.scans.DaySummary;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ManagedLearnerTest {
  private static final LocalDate FIRST = LocalDate.parse("2026-01-05");

  private final NavigableMap<LocalDate, DaySummary> days = new TreeMap<>();
  private final Random random = new Random(3);

  @ParameterizedTest
  @EnumSource(ManagedCheckKind.class)
  void anUpdateGivesWhatLearningFromAllDaysGives(ManagedCheckKind kind) {
    BusinessCalendar businessCalendar =
        new BusinessCalendar(
            UTC,
            List.of(
                new DateRange(FIRST, FIRST.plusDays(2)),
                new DateRange(FIRST.plusDays(130), FIRST.plusDays(134))));
    ManagedLearner learner = learner(kind, businessCalendar, days, FIRST.plusDays(150));
    LearnedLimits limits = learner.learn();
    for (int step = 0; step < 300; step++) {
      LocalDate changed =
          FIRST.plusDays(step * 2 / 3 - (random.nextInt(9) == 0 ? random.nextInt(6) : 0));
      if (random.nextInt(12) == 0) {
        days.remove(changed);
      } else {
        put(kind, changed);
      }

      limits = learner.update(limits, changed);

      assertThat(limits).as("after a change to " + changed).isEqualTo(learner.learn());
    }
    assertThat(limits.datedLimits()).hasSize(DatedLimits.MAX_KEPT);
  }

  @Test
  void anUpdateReadsNoMoreOfALongHistoryThanOfAShortOne() {
    assertThat(daysReadToUpdateTheLastOf(400)).isEqualTo(daysReadToUpdateTheLastOf(80));
  }

  private int daysReadToUpdateTheLastOf(int count) {
    days.clear();
    FIRST.datesUntil(FIRST.plusDays(count)).forEach(day -> put(ManagedCheckKind.DAILY_CHANGE, day));
    ManagedLearner all =
        learner(ManagedCheckKind.DAILY_CHANGE, BusinessCalendar.PLAIN, days, LocalDate.EPOCH);
    List<DaySummary> read = new ArrayList<>();
    new ManagedLearner(
            ORDERS,
            all.learner(),
            all.businessCalendar(),
            first -> all.days().from(first).peek(read::add),
            LocalDate.EPOCH)
        .update(all.learn(), days.lastKey());
    return read.size();
  }

  private void put(ManagedCheckKind kind, LocalDate day) {
    BigDecimal value =
        BigDecimal.valueOf(
            kind == ManagedCheckKind.MAXIMUM_AGE
                ? random.nextInt(40_000_000)
                : 1000 * day.toEpochDay() + random.nextInt(200));
    days.put(
        day,
        new DaySummary(
            ORDERS,
            kind.series(),
            new Day(Calendar.UTC_DAY, day),
            value,
            1,
            value,
            day.atTime(12, 0).toInstant(UTC)));
  }

  static ManagedLearner learner(
      ManagedCheckKind kind,
      BusinessCalendar businessCalendar,
      NavigableMap<LocalDate, DaySummary> days,
      LocalDate widenedFrom) {
    return new ManagedLearner(
        ORDERS,
        kind,
        businessCalendar,
        first -> (first == null ? days : days.tailMap(first, true)).values().stream(),
        widenedFrom);
  }
}
