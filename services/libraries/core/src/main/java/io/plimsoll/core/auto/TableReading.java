package io.plimsoll.core.auto;

import io.plimsoll.core.auto.rhythm.StrayRows;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.timeline.Timeline;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** One reading of a table for {@code auto}. */
public record TableReading(
    Timeline timeline, Instant takenAt, Cause cause, BusinessCalendar calendar) {
  /** Why it was taken. */
  public enum Cause {
    /** A pipeline has said that it has finished. */
    LOAD,
    /** The table's rows were due. */
    TIMER,
    /** A person or a schedule asked. */
    REQUEST
  }

  TableReading with(Timeline other) {
    return new TableReading(other, takenAt, cause, calendar);
  }

  /** A stream keeps them: its few newest rows may be all that a quiet day has brought. */
  TableReading withoutStrays(@Nullable TableState known) {
    return known != null && known.stream().isStream(known.counts().days().navigableKeySet())
        ? this
        : with(StrayRows.removedFrom(timeline));
  }

  LocalDateTime now() {
    return LocalDateTime.ofInstant(takenAt, calendar.zone());
  }

  LocalDate today() {
    return calendar.dateOf(takenAt);
  }
}
