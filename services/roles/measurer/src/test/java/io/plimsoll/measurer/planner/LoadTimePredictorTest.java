package io.plimsoll.measurer.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.DateRange;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoadTimePredictorTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final LocalDateTime MONDAY = LocalDateTime.parse("2026-03-02T00:00");

  private final Random random = new Random(5);

  @Test
  void aNightlyLoadIsNeverLateAcrossAChangeOfTheClocksAndAMissedOneIsByTheMorning() {
    List<Instant> loads = loads(60, 1440, 20, time -> true);

    assertThat(falseAlarms(loads)).isZero();
    assertThat(timeoutAfter(loads)).isBetween(Duration.ofHours(24), Duration.ofHours(28));
  }

  @Test
  void aWeekendIsNoDelayButAMondayIs() {
    List<Instant> loads = loads(40, 1440, 20, time -> time.getDayOfWeek().getValue() <= 5);

    assertThat(falseAlarms(loads)).isZero();
    assertThat(timeoutAfter(loads)).isBetween(Duration.ofHours(72), Duration.ofHours(76));
    assertThat(timeoutAfter(loads.subList(0, loads.size() - 1))).isLessThan(Duration.ofHours(28));
  }

  @Test
  void loadsEveryQuarterOfAnHourByDayAreMissedWithinTheHourAndNotAtNight() {
    List<Instant> loads = loads(16, 15, 3, time -> time.getHour() >= 6 && time.getHour() < 20);

    assertThat(falseAlarms(loads)).isZero();
    assertThat(timeoutAfter(loads)).isGreaterThan(Duration.ofHours(10));
    assertThat(timeoutAfter(loads.subList(0, loads.size() - 10)))
        .isLessThan(Duration.ofMinutes(40));
  }

  @Test
  void aMonthlyLoadIsNotLateInALongMonth() {
    List<Instant> loads = loads(400, 1440, 20, time -> time.getDayOfMonth() == 1);

    assertThat(falseAlarms(loads)).isZero();
    assertThat(timeoutAfter(loads)).isLessThan(Duration.ofDays(40));
  }

  @Test
  void anOutageDoesNotBecomeTheRhythm() {
    List<Instant> loads =
        loads(35, 1440, 20, time -> time.getDayOfMonth() != 30 && time.getDayOfMonth() != 31);

    assertThat(falseAlarms(loads)).isOne();
    assertThat(timeoutAfter(loads)).isLessThan(Duration.ofHours(28));
  }

  @Test
  void loadsAtRandomTimesSeldomAlarm() {
    List<Instant> loads = loads(40, 10, 0, time -> random.nextInt(12) == 0);

    assertThat(falseAlarms(loads)).isLessThan(loads.size() / 40);
  }

  @Test
  void noLoadIsExpectedInAQuietPeriod() {
    List<Instant> loads = loads(21, 1440, 0, time -> true);
    BusinessCalendar closed =
        new BusinessCalendar(
            BERLIN,
            List.of(new DateRange(LocalDate.parse("2026-03-23"), LocalDate.parse("2026-05-05"))));

    assertThat(new LoadTimePredictor(new LoadTimes(loads), closed).deadline(Duration.ofHours(1)))
        .contains(Instant.parse("2026-05-06T05:00:00Z"));
  }

  @Test
  void lessThanAWeekIsNoRhythmAndFiveWeeksAreEnoughToKeep() {
    LoadTimes kept = LoadTimes.NONE;
    for (Instant load : loads(100, 1440, 0, time -> true)) {
      kept = kept.with(load).with(load.plusSeconds(60));
    }

    assertThat(deadline(loads(7, 1440, 0, time -> true))).isEmpty();
    assertThat(kept.times()).hasSize(36);
  }

  /** From 06:00 on the first day. */
  private List<Instant> loads(
      int days, int everyMinutes, int jitterMinutes, Predicate<LocalDateTime> runs) {
    return Stream.iterate(
            MONDAY.plusHours(6),
            time -> time.isBefore(MONDAY.plusDays(days)),
            time -> time.plusMinutes(everyMinutes))
        .filter(runs)
        .map(time -> time.plusMinutes(random.nextInt(jitterMinutes + 1)).atZone(BERLIN).toInstant())
        .toList();
  }

  private static long falseAlarms(List<Instant> loads) {
    return IntStream.range(1, loads.size())
        .filter(
            next -> deadline(loads.subList(0, next)).filter(loads.get(next)::isAfter).isPresent())
        .count();
  }

  private static Duration timeoutAfter(List<Instant> loads) {
    return Duration.between(loads.get(loads.size() - 1), deadline(loads).orElseThrow());
  }

  private static Optional<Instant> deadline(List<Instant> loads) {
    return new LoadTimePredictor(new LoadTimes(loads), new BusinessCalendar(BERLIN, List.of()))
        .deadline(null);
  }
}
