package io.plimsoll.catalog.history;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.verdicts.VerdictRows;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Series;
import java.time.Instant;
import java.time.LocalDate;

/**
 * Tells a reading that the cycle has taken today, ahead of the day's load. Judged, it would read as
 * a load that is missing.
 */
public record ProvisionalReadings(Database database, long containerId, LocalDate today) {
  private static final int RECENT_VERDICTS = 50;

  public static ProvisionalReadings of(
      Database database, long containerId, Monitor monitor, Instant now) {
    return new ProvisionalReadings(
        database, containerId, LocalDate.ofInstant(now, monitor.settings().timeZone()));
  }

  /** Asks the database only about today, and only for a series that the cycle reads. */
  public boolean covers(Series series, LocalDate date, Instant lastAt) {
    return series.isTrackable()
        && !date.isBefore(today)
        && !database.read(
            handle ->
                new VerdictRows(handle).anyMeasuredSince(containerId, lastAt, RECENT_VERDICTS));
  }
}
