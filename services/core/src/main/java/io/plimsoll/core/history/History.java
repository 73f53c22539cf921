package io.plimsoll.core.history;

import java.time.LocalDate;
import java.util.Optional;

/** The recorded days of one container, as they stood before the reading that is being judged. */
public interface History {

  Optional<Window> window(Series series, Day day);

  /** The newest day that holds data, of those before {@code day} in its calendar. */
  Optional<Day> newestBefore(Series series, Day day);

  /** The groups of a business date's last run. */
  Optional<Groups> groups(Series series, LocalDate businessDate);
}
