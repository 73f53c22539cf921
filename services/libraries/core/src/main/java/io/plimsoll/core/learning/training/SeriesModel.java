package io.plimsoll.core.learning.training;

import io.plimsoll.core.history.DateRange;
import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.learning.adaptive.AdaptiveLearner;
import io.plimsoll.core.learning.adaptive.ForecastHorizon;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All that has been learned of one series: a learner for it, or for each of its groups. */
public record SeriesModel(MetricKind kind, Map<Long, GroupModel> groupModels) {
  /** Room for a day's groups and those of the day before. */
  private static final int MAX_GROUP_MODELS = 2 * TrainingStep.MAX_GROUPS;

  private static final int GROUP_RETENTION_DAYS = 120;

  /** A learner, and the last date on which its group had a value. */
  public record GroupModel(AdaptiveLearner learner, LocalDate seenOn) {}

  public static SeriesModel untrained(MetricKind kind) {
    return new SeriesModel(kind, Map.of());
  }

  public SeriesModel after(TrainingStep step) {
    Map<Long, GroupModel> next = new HashMap<>();
    groupModels.forEach(
        (id, groupModel) -> {
          if (!step.values().containsKey(id) && !isExpired(id, groupModel, step.date())) {
            next.put(
                id, new GroupModel(withoutValue(groupModel.learner(), step), groupModel.seenOn()));
          }
        });
    step.values()
        .forEach(
            (id, value) -> {
              GroupModel known = groupModels.get(id);
              AdaptiveLearner learner =
                  known == null
                      ? AdaptiveLearner.start(Sensitivity.DEFAULT, kind)
                      : known.learner();
              next.put(id, new GroupModel(learn(learner, step, value), step.date()));
            });
    if (next.size() > MAX_GROUP_MODELS) {
      next.entrySet().stream()
          .sorted(
              Comparator.comparing((Map.Entry<Long, GroupModel> it) -> it.getValue().seenOn())
                  .thenComparing(Map.Entry::getKey))
          .limit(next.size() - MAX_GROUP_MODELS)
          .map(Map.Entry::getKey)
          .toList()
          .forEach(next::remove);
    }
    return new SeriesModel(kind, next);
  }

  /** The same model, having done once the work that its forecasts and its next day share. */
  SeriesModel prepared() {
    Map<Long, GroupModel> next = new HashMap<>();
    groupModels.forEach(
        (id, it) -> next.put(id, new GroupModel(it.learner().prepared(), it.seenOn())));
    return new SeriesModel(kind, next);
  }

  /** The limits for the readings of some dates, none of them before the last that was learned. */
  public SeriesForecast forecast(DateRange dates, Sensitivity sensitivity) {
    GroupModel whole = groupModels.get(TrainingStep.WHOLE);
    if (whole != null) {
      return new SeriesForecast.OfWhole(
          dates,
          whole.learner().latest().orElseThrow(),
          whole.learner().at(sensitivity).horizonThrough(dates.to()));
    }
    List<LocalDate> days = dates.from().datesUntil(dates.to().plusDays(1)).toList();
    Map<Long, List<Forecast>> groups = new HashMap<>();
    groupModels.forEach(
        (id, groupModel) -> {
          ForecastHorizon horizon = groupModel.learner().at(sensitivity).horizonThrough(dates.to());
          groups.put(id, days.stream().map(day -> withoutReason(horizon, day)).toList());
        });
    return new SeriesForecast.OfGroups(dates, groups);
  }

  private static Forecast withoutReason(ForecastHorizon horizon, LocalDate day) {
    Forecast forecast = horizon.forecast(day, LocalTime.MIN);
    return forecast instanceof Forecast.Band band
        ? new Forecast.Band(band.expected(), band.min(), band.max(), band.repairs(), "")
        : forecast;
  }

  private static boolean isExpired(long id, GroupModel groupModel, LocalDate date) {
    return id != TrainingStep.WHOLE
        && groupModel.seenOn().plusDays(GROUP_RETENTION_DAYS).isBefore(date);
  }

  private static AdaptiveLearner withoutValue(AdaptiveLearner learner, TrainingStep step) {
    return switch (step.absent()) {
      case UNKNOWN -> learner;
      case ZERO -> learn(learner, step, 0);
      case UNCHANGED -> learn(learner, step, learner.latest().orElseThrow().value());
    };
  }

  private static AdaptiveLearner learn(AdaptiveLearner learner, TrainingStep step, double value) {
    return learner.learn(new Observation(step.date(), step.time(), value, step.label()));
  }
}
