package io.plimsoll.core.learning.daily;

import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.ReadingLabel;
import java.time.LocalDate;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/**
 * What the finished days have taught.
 *
 * @param firstJudged the first day with enough history, if each day until then is read
 */
public record FinishedDays(
    MetricKind kind, ClosingValues closes, LocalDate firstJudged, @Nullable DailyModel model) {
  /** Fewer readings than this say too little about noise, however many days they span. */
  private static final int MIN_READINGS = 6;

  public static FinishedDays none(MetricKind kind) {
    return new FinishedDays(kind, ClosingValues.NONE, LocalDate.MIN, null);
  }

  public FinishedDays plus(Observation close) {
    ClosingValues longer = closes.plus(close);
    LocalDate first = model == null ? close.day().plusDays(Forecast.HISTORY_DAYS) : firstJudged;
    int needed = readingsNeeded();
    if (needed > 0) {
      LocalDate soonest =
          close.day().plusDays(needed + (close.label() == ReadingLabel.QUIET ? 1L : 0L));
      first = soonest.isAfter(first) ? soonest : first;
    }
    return new FinishedDays(kind, longer, first, modelAfter(close, longer));
  }

  /** Starts afresh while history is short, and when the series changes its traits. */
  private DailyModel modelAfter(Observation close, ClosingValues longer) {
    if (model == null || readingsNeeded() > 0 || longer.size() <= Forecast.HISTORY_DAYS) {
      return DailyModel.fitted(SeriesTraits.of(kind, longer, null), longer);
    }
    if (close.label() == ReadingLabel.QUIET) {
      return model.learn(close);
    }
    SeriesTraits traits = SeriesTraits.of(kind, longer, model.traits());
    return model.traits().resemble(traits) ? model.learn(close) : DailyModel.fitted(traits, longer);
  }

  public int readingsNeeded() {
    int quiet = Collections.frequency(closes.labels(), ReadingLabel.QUIET);
    return Math.max(0, MIN_READINGS - closes.size() + quiet);
  }

  public LocalDate lastDay() {
    return closes.day(closes.size() - 1);
  }
}
