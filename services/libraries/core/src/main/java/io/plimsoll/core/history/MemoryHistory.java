package io.plimsoll.core.history;

import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A container's history, held in memory. Readings are recorded in the order in which they were
 * taken.
 */
public final class MemoryHistory implements History {
  private record SeriesCalendar(Series series, Calendar calendar) {}

  private record SeriesDay(Series series, Day day) {}

  private final Map<SeriesCalendar, NavigableMap<LocalDate, DailyWindow>> windows = new HashMap<>();
  private final Map<SeriesDay, NavigableSet<Sample>> samples = new HashMap<>();
  private final Map<SeriesDay, GroupValues> groups = new HashMap<>();

  public void record(Series series, Sample sample, LocalDate businessDate, GroupValues ofRun) {
    for (Calendar calendar : Calendar.values()) {
      Day day = new ReadingTime(sample.takenAt(), businessDate).day(calendar);
      days(series, calendar)
          .compute(
              day.date(),
              (date, window) -> window == null ? DailyWindow.of(sample) : window.with(sample));
      samplesOf(series, day).add(sample);
      groups.put(new SeriesDay(series, day), ofRun);
    }
  }

  /** Replaces a day's summary, for a day of which only that is known. */
  public void summarise(Series series, Day day, DailyWindow window) {
    days(series, day.calendar()).put(day.date(), window);
  }

  @Override
  public Optional<DailyWindow> window(Series series, Day day) {
    return Optional.ofNullable(days(series, day.calendar()).get(day.date()));
  }

  @Override
  public NavigableMap<LocalDate, DailyWindow> newestThrough(Series series, Day last, int limit) {
    NavigableMap<LocalDate, DailyWindow> all = days(series, last.calendar());
    if (all.size() <= limit && all.higherKey(last.date()) == null) {
      return all;
    }
    NavigableMap<LocalDate, DailyWindow> through = all.headMap(last.date(), true);
    return through.descendingKeySet().stream()
        .skip(limit - 1L)
        .findFirst()
        .map(oldest -> through.tailMap(oldest, true))
        .orElse(through);
  }

  @Override
  public Stream<Map.Entry<LocalDate, DailyWindow>> daysFrom(Series series, Day first) {
    return days(series, first.calendar()).tailMap(first.date(), true).entrySet().stream();
  }

  @Override
  public Stream<Sample> samplesFrom(Series series, Day day, Instant time) {
    return samplesOf(series, day).tailSet(firstAt(time), true).stream();
  }

  @Override
  public Stream<Sample> samplesBackFrom(Series series, Day day, Instant time) {
    return samplesOf(series, day)
        .headSet(firstAt(time.plusNanos(1)), false)
        .descendingSet()
        .stream();
  }

  @Override
  public Optional<GroupValues> groups(Series series, LocalDate businessDate) {
    return Optional.ofNullable(
        groups.get(new SeriesDay(series, new Day(Calendar.BUSINESS_DATE, businessDate))));
  }

  @Override
  public List<Feedback> feedbackEntries(Series series) {
    return List.of();
  }

  private NavigableSet<Sample> samplesOf(Series series, Day day) {
    return samples.computeIfAbsent(
        new SeriesDay(series, day), cell -> new TreeSet<>(Sample.BY_READING_TIME));
  }

  private static Sample firstAt(Instant time) {
    return new Sample("", time, Ratio.ZERO);
  }

  private NavigableMap<LocalDate, DailyWindow> days(Series series, Calendar calendar) {
    return windows.computeIfAbsent(new SeriesCalendar(series, calendar), column -> new TreeMap<>());
  }
}
