package io.plimsoll.core.history;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A container's history, held in memory. Readings are recorded in the order in which they were
 * taken.
 */
public final class MemoryHistory implements History {
  private record Column(Series series, Calendar calendar) {}

  private record Cell(Series series, Day day) {}

  private final Map<Column, NavigableMap<LocalDate, Window>> windows = new HashMap<>();
  private final Map<Cell, List<Sample>> samples = new HashMap<>();
  private final Map<Cell, Groups> groups = new HashMap<>();

  public void record(Series series, Sample sample, LocalDate businessDate, Groups ofRun) {
    for (Calendar calendar : Calendar.values()) {
      Day day = new Moment(sample.takenAt(), businessDate).day(calendar);
      days(series, calendar)
          .compute(
              day.date(),
              (date, window) -> window == null ? Window.of(sample) : window.with(sample));
      samples.computeIfAbsent(new Cell(series, day), cell -> new ArrayList<>()).add(sample);
      groups.put(new Cell(series, day), ofRun);
    }
  }

  /** Replaces a day's summary, for a day of which only that is known. */
  public void summarise(Series series, Day day, Window window) {
    days(series, day.calendar()).put(day.date(), window);
  }

  @Override
  public Optional<Window> window(Series series, Day day) {
    return Optional.ofNullable(days(series, day.calendar()).get(day.date()));
  }

  @Override
  public NavigableMap<LocalDate, Window> newestThrough(Series series, Day last, int limit) {
    NavigableMap<LocalDate, Window> all = days(series, last.calendar());
    if (all.size() <= limit && all.higherKey(last.date()) == null) {
      return all;
    }
    NavigableMap<LocalDate, Window> through = all.headMap(last.date(), true);
    return through.descendingKeySet().stream()
        .skip(limit - 1L)
        .findFirst()
        .map(oldest -> through.tailMap(oldest, true))
        .orElse(through);
  }

  @Override
  public List<Sample> samples(Series series, Day day) {
    return samples.getOrDefault(new Cell(series, day), List.of());
  }

  @Override
  public Optional<Groups> groups(Series series, LocalDate businessDate) {
    return Optional.ofNullable(
        groups.get(new Cell(series, new Day(Calendar.BUSINESS_DATE, businessDate))));
  }

  @Override
  public List<Remark> remarks(Series series) {
    return List.of();
  }

  private NavigableMap<LocalDate, Window> days(Series series, Calendar calendar) {
    return windows.computeIfAbsent(new Column(series, calendar), column -> new TreeMap<>());
  }
}
