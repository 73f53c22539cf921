package io.plimsoll.core.learning.daily;

import java.time.LocalDate;

/** What a day's expectation mainly rests on, which its reason tells. */
public enum ForecastBasis {
  EVERY_DAY,
  WEEKDAY,
  CLOSED_DAY,
  BETWEEN_LOADS,
  DAY_OF_MONTH,
  MONTH_END,
  NEW_LEVEL;

  public boolean expectsNothing() {
    return this == CLOSED_DAY || this == BETWEEN_LOADS;
  }

  static ForecastBasis ofMonthly(LocalDate day) {
    long places = MonthPlaces.of(day) | MonthPlaces.ofDaysOffBeside(day, 1);
    return (places & MonthPlaces.LAST) != 0 ? MONTH_END : DAY_OF_MONTH;
  }
}
