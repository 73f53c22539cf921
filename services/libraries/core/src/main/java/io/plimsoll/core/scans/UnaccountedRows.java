package io.plimsoll.core.scans;

import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.Optional;

/** The rows that a load says it wrote, minus the growth that was measured. */
public final class UnaccountedRows {
  public static final Series SERIES = Series.of(Metric.ROWS_UNACCOUNTED);

  /** Reaches the last of monthly loads. */
  private static final int RECENT_DAYS = 35;

  private UnaccountedRows() {}

  /** The measurement with that value or a gap for it, if one of its checks asks. */
  public static Measurement addedTo(Measurement measurement, History history) {
    Reading reading = measurement.reading();
    Long written = measurement.rowsWritten();
    if (written == null
        || reading.error() != null
        || measurement.checks().stream()
            .noneMatch(check -> check.assertion().series().equals(SERIES))) {
      return measurement;
    }
    MeasuredValue count = reading.valueOf(Series.ROW_COUNT).orElse(null);
    if (count == null) {
      return measurement.with(
          reading.with(
              Gap.error(
                  SERIES,
                  reading
                      .gapOf(Series.ROW_COUNT)
                      .map(Gap::reason)
                      .orElse("The rows were not counted."))));
    }
    return measurement.with(
        countBefore(measurement.moment(), history)
            .map(
                before ->
                    reading.with(
                        MeasuredValue.of(
                            SERIES,
                            Ratio.of(written).minus(count.value().minus(before)),
                            count.source())))
            .orElseGet(
                () ->
                    reading.with(
                        Gap.noData(
                            SERIES,
                            "There is no earlier count from which to measure this load's growth."))));
  }

  /**
   * The previous load's count, if it is recent: any other may have been taken while this load ran.
   */
  private static Optional<Ratio> countBefore(ReadingTime moment, History history) {
    Day today = moment.day(Calendar.UTC_DAY);
    Optional<Sample> newest = Optional.empty();
    for (LocalDate date :
        history.newestThrough(Series.ROW_COUNT, today, RECENT_DAYS).descendingKeySet()) {
      Iterator<Sample> earlier =
          history.samplesBackFrom(Series.ROW_COUNT, today.on(date), moment.takenAt()).iterator();
      while (earlier.hasNext()) {
        Sample sample = earlier.next();
        if (Trigger.LOAD.caused(sample.id())) {
          return Optional.of(sample.value());
        }
        newest = newest.or(() -> Optional.of(sample));
      }
    }
    return newest.map(Sample::value);
  }
}
