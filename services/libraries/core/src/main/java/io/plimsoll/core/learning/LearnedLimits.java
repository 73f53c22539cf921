package io.plimsoll.core.learning;

import io.plimsoll.core.checks.Learner;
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
 * One learner's newest lessons about one container, oldest first. With none, it has too little
 * history.
 *
 * @param timeZone the zone in which weekdays were counted
 */
public record LearnedLimits(
    ContainerName container, Learner learner, ZoneId timeZone, List<Lesson> lessons) {
  public LearnedLimits {
    lessons = List.copyOf(lessons);
  }

  /** The lesson by which a reading of that UTC day is judged. */
  public Optional<Lesson> lessonFor(LocalDate day) {
    return lessons.stream()
        .filter(lesson -> lesson.through().isBefore(day))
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
    return lessonFor(measurement.moment().day(Calendar.UTC_DAY).date())
        .map(lesson -> modifiedOn.map(lesson::on).orElse(lesson.widest()));
  }
}
