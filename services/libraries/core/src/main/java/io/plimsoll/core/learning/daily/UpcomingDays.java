package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.LocalDate;
import java.util.List;

/** The limits of the newest day that was read, and of the days after it. */
public record UpcomingDays(MetricKind kind, LocalDate today, List<DayLimits> days) {
  public DayLimits on(LocalDate day) {
    return DayLimits.at(days, Weekdays.daysBetween(today, day));
  }
}
