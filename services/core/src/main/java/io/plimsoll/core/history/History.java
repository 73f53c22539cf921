package io.plimsoll.core.history;

import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/** The recorded days of one container, as they stood before the reading that is being judged. */
public interface History {
  Optional<Window> window(Series series, Day day);

  /** The newest days that hold data, up to {@code last} and in its calendar. */
  NavigableMap<LocalDate, Window> newestThrough(Series series, Day last, int limit);

  /** Each of a day's readings, in the order in which they were taken. */
  List<Sample> samples(Series series, Day day);

  /** The groups of a business date's last run. */
  Optional<Groups> groups(Series series, LocalDate businessDate);

  List<Remark> remarks(Series series);

  /** The newest day that holds data, of those before {@code day} in its calendar. */
  default Optional<Day> newestBefore(Series series, Day day) {
    return newestThrough(series, day.minusDays(1), 1).keySet().stream().findFirst().map(day::on);
  }
}
