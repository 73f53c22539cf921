package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.math.DoubleVector;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The last reading of each of the newest days, as measured, so that a model can start afresh. */
record ClosingValues(DoubleVector epochDays, DoubleVector values, List<ReadingLabel> labels) {
  static final ClosingValues NONE =
      new ClosingValues(DoubleVector.NONE, DoubleVector.NONE, List.of());

  /** Six weeks: enough to tell how a series behaves, and soon over when that changes. */
  private static final int MAX_DAYS = 42;

  ClosingValues plus(Observation close) {
    List<ReadingLabel> newest = new ArrayList<>(labels.subList(size() < MAX_DAYS ? 0 : 1, size()));
    newest.add(close.label());
    return new ClosingValues(
        epochDays.plus((double) close.day().toEpochDay()).last(MAX_DAYS),
        values.plus(close.value()).last(MAX_DAYS),
        List.copyOf(newest));
  }

  int size() {
    return values.size();
  }

  LocalDate day(int index) {
    return LocalDate.ofEpochDay((long) epochDays.get(index));
  }

  Observation get(int index) {
    return new Observation(day(index), LocalTime.MAX, values.get(index), labels.get(index));
  }

  /** Each value minus the one so many readings earlier. */
  DoubleVector changes(int lag) {
    return DoubleVector.of(Math.max(0, size() - lag), at -> values.get(at + lag) - values.get(at));
  }

  /** The weekdays that are read at least a third as often as any other. */
  Set<DayOfWeek> weekdaysRead() {
    int[] counts = new int[Weekdays.DAYS];
    int most = 0;
    for (int index = 0; index < size(); index++) {
      most = Math.max(most, ++counts[Weekdays.position(day(index))]);
    }
    Set<DayOfWeek> read = EnumSet.noneOf(DayOfWeek.class);
    for (DayOfWeek weekday : DayOfWeek.values()) {
      if (3 * counts[weekday.getValue() - 1] >= most) {
        read.add(weekday);
      }
    }
    return read;
  }
}
