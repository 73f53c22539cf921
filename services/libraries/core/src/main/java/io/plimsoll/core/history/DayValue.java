package io.plimsoll.core.history;

import io.plimsoll.core.input.Labelled;

/** Which number stands for a day that holds several readings. */
public enum DayValue implements Labelled {
  AVERAGE,
  LAST;

  public Ratio of(DailyWindow window) {
    return switch (this) {
      case AVERAGE -> window.average();
      case LAST -> window.last().value();
    };
  }
}
