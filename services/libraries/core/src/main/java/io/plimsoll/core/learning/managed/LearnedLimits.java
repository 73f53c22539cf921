package io.plimsoll.core.learning.managed;

import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * One learner's newest dated limits about one container, oldest first. With none, it has too little
 * history.
 *
 * @param timeZone the zone in which weekdays were counted
 */
public record LearnedLimits(
    ContainerName container,
    ManagedCheckKind learner,
    ZoneId timeZone,
    List<DatedLimits> datedLimits) {
  public LearnedLimits {
    datedLimits = List.copyOf(datedLimits);
  }

  /** The set of limits by which a reading of that UTC day is judged. */
  public Optional<DatedLimits> dayLimitsFor(LocalDate day) {
    return datedLimits.stream()
        .filter(datedLimits -> datedLimits.through().isBefore(day))
        .reduce((older, newer) -> newer);
  }

  Optional<Range> limitsFor(Measurement measurement) {
    Reading reading = measurement.reading();
    Optional<DayOfWeek> modifiedOn =
        reading
            .valueOf(Series.STALENESS)
            .map(
                age ->
                    reading
                        .takenAt()
                        .minusMillis(age.decimal().longValue())
                        .atZone(timeZone)
                        .getDayOfWeek());
    return dayLimitsFor(measurement.moment().day(Calendar.UTC_DAY).date())
        .map(datedLimits -> modifiedOn.map(datedLimits::on).orElse(datedLimits.widest()));
  }
}
