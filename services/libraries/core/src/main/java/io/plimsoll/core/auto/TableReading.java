package io.plimsoll.core.auto;

import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.timeline.Timeline;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;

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

  LocalDateTime now() {
    return LocalDateTime.ofInstant(takenAt, calendar.zone());
  }

  LocalDate today() {
    return calendar.dateOf(takenAt);
  }
}
