package io.plimsoll.core;

import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Groups;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Moment;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Window;
import io.plimsoll.core.scans.MeasuredValue;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** A container's history, held in memory. */
public final class Past implements History {
  private record Key(Series series, Calendar calendar) {}

  private final Map<Key, NavigableMap<LocalDate, Window>> windows = new HashMap<>();
  private final Map<List<Object>, Groups> groups = new HashMap<>();

  public Past record(MeasuredValue value, Moment moment) {
    Sample sample = new Sample("load", moment.takenAt(), value.value());
    for (Calendar calendar : Calendar.values()) {
      days(value.series(), calendar)
          .compute(
              moment.day(calendar).date(),
              (day, window) -> window == null ? Window.of(sample) : window.with(sample));
    }
    groups.put(List.of(value.series(), moment.businessDate()), value.groups());
    return this;
  }

  @Override
  public Optional<Window> window(Series series, Day day) {
    return Optional.ofNullable(days(series, day.calendar()).get(day.date()));
  }

  @Override
  public Optional<Day> newestBefore(Series series, Day day) {
    return Optional.ofNullable(days(series, day.calendar()).lowerKey(day.date()))
        .map(date -> new Day(day.calendar(), date));
  }

  @Override
  public Optional<Groups> groups(Series series, LocalDate businessDate) {
    return Optional.ofNullable(groups.get(List.of(series, businessDate)));
  }

  private NavigableMap<LocalDate, Window> days(Series series, Calendar calendar) {
    return windows.computeIfAbsent(new Key(series, calendar), key -> new TreeMap<>());
  }
}
