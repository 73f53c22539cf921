package io.plimsoll.core.forecasts;

import io.plimsoll.core.adaptive.Forecast;
import io.plimsoll.core.adaptive.Observation;

/**
 * Gives what {@link #AFRESH} gives. Others only save work, so a verdict never depends on which is
 * used.
 */
public interface Forecaster {
  Forecaster AFRESH = (study, next) -> study.learn().forecast(next.day(), next.time());

  /** What the study leads one to expect of the next reading, whose value plays no part in that. */
  Forecast forecast(Study study, Observation next);

  default Study study(Studies studies) {
    return studies.ofWhole(new SettledDates());
  }
}
