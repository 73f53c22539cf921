package io.plimsoll.core.learning.daily;

/** What a day's expectation mainly rests on, which its reason tells. */
public enum ForecastBasis {
  EVERY_DAY,
  WEEKDAY,
  CLOSED_DAY,
  DAY_OF_MONTH,
  MONTH_END,
  NEW_LEVEL
}
