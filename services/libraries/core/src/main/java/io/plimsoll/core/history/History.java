package io.plimsoll.core.history;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;

/** The recorded days of one container, as they stood before the reading that is being judged. */
public interface History {
  Optional<DailyWindow> window(Series series, Day day);

  /** The newest days that hold data, up to {@code last} and in its calendar. */
  NavigableMap<LocalDate, DailyWindow> newestThrough(Series series, Day last, int limit);

  /** The days that hold data, from {@code first} on. Like the next two, it reads as it goes. */
  Stream<Map.Entry<LocalDate, DailyWindow>> daysFrom(Series series, Day first);

  /** A day's readings that were taken at a time or after it, the oldest first. */
  Stream<Sample> samplesFrom(Series series, Day day, Instant time);

  /** A day's readings that were taken at a time or before it, the newest first. */
  Stream<Sample> samplesBackFrom(Series series, Day day, Instant time);

  /** The groups of a business date's last run. */
  Optional<GroupValues> groups(Series series, LocalDate businessDate);

  List<Feedback> feedbackEntries(Series series);

  /** The newest day that holds data, of those before {@code day} in its calendar. */
  default Optional<Day> newestBefore(Series series, Day day) {
    return newestThrough(series, day.minusDays(1), 1).keySet().stream().findFirst().map(day::on);
  }
}
