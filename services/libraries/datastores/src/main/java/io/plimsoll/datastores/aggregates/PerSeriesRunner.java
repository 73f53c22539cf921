package io.plimsoll.datastores.aggregates;

import io.plimsoll.core.history.Series;
import io.plimsoll.datastores.TimedOutException;
import io.plimsoll.datastores.aggregates.metrics.Subqueries;
import io.plimsoll.datastores.sql.SeriesException;
import java.sql.SQLException;

/** Does the work of one series at a time, so that a refusal or a timeout errs that series alone. */
final class PerSeriesRunner {
  /** After this many with no value, the container itself is suspected. */
  private static final int TIMEOUTS_UNTIL_PROBE = 3;

  private final QueryValidator validator;
  private final ReadingBuilder results;
  private int timeouts;

  PerSeriesRunner(QueryValidator validator, ReadingBuilder results) {
    this.validator = validator;
    this.results = results;
  }

  void run(Series series, ReadingBuilder.Step step) throws SQLException {
    try {
      results.attempt(series, step);
    } catch (TimedOutException e) {
      results.add(refusalOf(series, e).gapOf(series));
      if (++timeouts == TIMEOUTS_UNTIL_PROBE && !results.hasValues()) {
        validator.requireResponsive();
      }
    }
  }

  /** A lock is on the container, and fails the reading, unless only a subquery waits for it. */
  private SeriesException refusalOf(Series series, TimedOutException timeout) throws SQLException {
    if (!timeout.isBehindLock()) {
      return SeriesException.failed(series, timeout.getMessage());
    }
    if (!Subqueries.inEither(series)) {
      throw timeout;
    }
    validator.requireReadable();
    return SeriesException.failed(
        series,
        "A table that its subquery reads is locked by another transaction. Send the load event"
            + " after that commits, or raise the datastore's lock-timeout.");
  }
}
