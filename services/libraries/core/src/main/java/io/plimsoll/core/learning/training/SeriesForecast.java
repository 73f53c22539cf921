package io.plimsoll.core.learning.training;

import io.plimsoll.core.history.DateRange;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.adaptive.ForecastHorizon;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** The limits for a series' next reading, whichever of some business dates it is of. */
public sealed interface SeriesForecast {
  /** What is said of a series or a group that has no history. */
  Forecast UNTRAINED = new Forecast.TooEarly(Forecast.HISTORY_DAYS);

  DateRange dates();

  /** For a reading of a series that has nothing to learn from. */
  static SeriesForecast untrained(LocalDate date) {
    return new OfGroups(new DateRange(date, date), Map.of());
  }

  /** The dates worth forecasting: a week, or a weekend for groups, whose limits are many. */
  static DateRange datesFrom(LocalDate first, Series series) {
    return new DateRange(first, first.plusDays(series.hasParts() ? 3 : 7));
  }

  default boolean covers(LocalDate date) {
    return !date.isBefore(dates().from()) && !date.isAfter(dates().to());
  }

  /** Of a series without groups, whose limits can depend on the time of day. */
  record OfWhole(DateRange dates, Observation latest, ForecastHorizon horizon)
      implements SeriesForecast {
    /** A business date's readings can run past midnight, and must still be in order. */
    public Forecast at(LocalDate date, LocalTime time) {
      boolean runsBack = latest.day().equals(date) && time.isBefore(latest.time());
      return horizon.forecast(date, runsBack ? latest.time() : time);
    }
  }

  /** For each {@link TrainingStep#idOf group}, one forecast for each of the dates. */
  record OfGroups(DateRange dates, Map<Long, List<Forecast>> groups) implements SeriesForecast {
    public Forecast of(String key, LocalDate date) {
      List<Forecast> days = groups.get(TrainingStep.idOf(key));
      return days == null ? UNTRAINED : days.get((int) ChronoUnit.DAYS.between(dates.from(), date));
    }
  }
}
