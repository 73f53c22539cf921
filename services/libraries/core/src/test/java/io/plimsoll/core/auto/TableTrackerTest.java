package io.plimsoll.core.auto;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.timeline.Timeline;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTrackerTest {
  private static final LocalDateTime START = LocalDateTime.of(2026, 6, 2, 0, 20);
  private static final long ROWS_AN_HOUR = 50;

  @ParameterizedTest
  @ValueSource(ints = {3, 4, 6})
  void aTableThatIsLoadedEveryFewHoursIsQuietWheneverItIsFirstRead(int every) {
    for (int hour = 0; hour < 24; hour++) {
      List<TableTracker.Step> steps =
          track(
              START.plusHours(hour),
              now -> rowsUpTo(now.toLocalDate().atTime(now.getHour() / every * every, 0)));

      assertQuiet(steps);
      assertThat(steps.get(steps.size() - 1).summary()).as("from %d", hour).startsWith("A stream");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 8, 12, 15})
  void aFewRowsThatAreDatedAheadDoNotMakeANightlyTableAStream(int hour) {
    List<TableTracker.Step> steps =
        track(
            START.plusHours(hour),
            now -> {
              LocalDateTime loadedTo = now.minusHours(3).toLocalDate().atStartOfDay();
              NavigableMap<LocalDateTime, Long> hours = rowsUpTo(loadedTo);
              hours.put(loadedTo.plusHours(12), 2L);
              return hours;
            });

    assertQuiet(steps);
    assertThat(steps)
        .allSatisfy(it -> assertThat(it.summary()).startsWith("Loaded").doesNotContain("days end"));
  }

  @Test
  void aTableThatRestsOnOneWeekdayNamesThatDay() {
    List<TableTracker.Step> steps =
        track(
            START.plusHours(12),
            now -> {
              NavigableMap<LocalDateTime, Long> hours = rowsUpTo(now.toLocalDate().atStartOfDay());
              hours.keySet().removeIf(it -> it.getDayOfWeek() == DayOfWeek.SUNDAY);
              return hours;
            });

    assertThat(steps.get(0).summary()).startsWith("Loaded daily except for Sundays with");
  }

  @Test
  void aStreamThatBeganYesterdayIsNotSaidToHaveEnded() {
    LocalDateTime began = START.minusHours(12);
    List<TableTracker.Step> steps =
        track(
            START.plusHours(12), now -> new TreeMap<>(rowsUpTo(now.withMinute(0)).tailMap(began)));

    assertThat(steps.get(0).summary()).startsWith("Its past is too short");
  }

  private static void assertQuiet(List<TableTracker.Step> steps) {
    assertThat(steps)
        .allSatisfy(
            step -> {
              assertThat(step.report().deviations()).isEmpty();
              assertThat(step.report().due().values()).allMatch(rows -> rows >= 22 * ROWS_AN_HOUR);
            });
  }

  /** Reads a table whenever the tracker asks, for three days. */
  private static List<TableTracker.Step> track(
      LocalDateTime start, Function<LocalDateTime, NavigableMap<LocalDateTime, Long>> hoursAt) {
    List<TableTracker.Step> steps = new ArrayList<>();
    TableState state = null;
    for (LocalDateTime now = start; now.isBefore(start.plusDays(3)); ) {
      TableReading reading =
          new TableReading(
              timeline(hoursAt.apply(now), now),
              now.toInstant(UTC),
              TableReading.Cause.TIMER,
              BusinessCalendar.PLAIN);
      TableTracker.Step step = TableTracker.step(state, AutoSettings.NONE, reading, false);
      steps.add(step);
      state = step.state();
      now = LocalDateTime.ofInstant(step.nextReadAt(), UTC);
    }
    return steps;
  }

  private static NavigableMap<LocalDateTime, Long> rowsUpTo(LocalDateTime end) {
    NavigableMap<LocalDateTime, Long> hours = new TreeMap<>();
    LocalDateTime first = START.toLocalDate().minusDays(16).atStartOfDay();
    for (LocalDateTime hour = first; hour.isBefore(end); hour = hour.plusHours(1)) {
      hours.put(hour, ROWS_AN_HOUR);
    }
    return hours;
  }

  private static Timeline timeline(NavigableMap<LocalDateTime, Long> hours, LocalDateTime now) {
    NavigableMap<LocalDate, Long> days = new TreeMap<>();
    hours.forEach((hour, rows) -> days.merge(hour.toLocalDate(), rows, Long::sum));
    return new Timeline(
        days.values().stream().mapToLong(Long::longValue).sum(),
        "created_at",
        null,
        days,
        0,
        hours,
        hours.floorKey(now.minusMinutes(59)).plusMinutes(59),
        null,
        new TreeMap<>(),
        "");
  }
}
