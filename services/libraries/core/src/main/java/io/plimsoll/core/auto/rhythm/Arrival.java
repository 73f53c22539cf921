package io.plimsoll.core.auto.rhythm;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;

/**
 * When the rows of one day came: after one time and by another, each in minutes from that day's
 * start.
 *
 * @param observed whether a reading saw them come, as opposed to finding them there
 */
public record Arrival(LocalDate day, int after, int by, boolean observed) {
  public static Arrival between(
      LocalDate day, LocalDateTime after, LocalDateTime by, boolean observed) {
    int latest = Math.max(1, minutesInto(day, by));
    return new Arrival(
        day, Math.max(0, Math.min(latest - 1, minutesInto(day, after))), latest, observed);
  }

  /** Of a known time. It is widened to an hour, so that the arrivals of different days overlap. */
  public static Arrival at(LocalDate day, LocalDateTime time, boolean observed) {
    return between(day, time.minusMinutes(45), time.plusMinutes(15), observed);
  }

  LocalDateTime latest() {
    return day.atStartOfDay().plusMinutes(by);
  }

  private static int minutesInto(LocalDate day, LocalDateTime time) {
    return (int) Duration.between(day.atStartOfDay(), time).toMinutes();
  }
}
