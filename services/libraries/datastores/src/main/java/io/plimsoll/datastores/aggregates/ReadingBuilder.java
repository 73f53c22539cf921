package io.plimsoll.datastores.aggregates;

import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.datastores.sql.SeriesException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The values and gaps of a reading that is under way. */
final class ReadingBuilder {
  private final List<MeasuredValue> values = new ArrayList<>();
  private final List<Gap> gaps = new ArrayList<>();

  /** Some of the work for one series. */
  interface Step {
    void run() throws SQLException;
  }

  void add(MeasuredValue value) {
    values.add(value);
  }

  void add(Gap gap) {
    gaps.add(gap);
  }

  void add(Reading part) {
    values.addAll(part.values());
    gaps.addAll(part.gaps());
  }

  /** Gives the series a gap if the step refuses it. */
  void attempt(Series series, Step step) throws SQLException {
    try {
      step.run();
    } catch (SeriesException refusal) {
      gaps.add(refusal.gapOf(series));
    }
  }

  boolean hasValues() {
    return !values.isEmpty();
  }

  Reading at(Instant takenAt) {
    return new Reading(takenAt, values, gaps, null);
  }
}
