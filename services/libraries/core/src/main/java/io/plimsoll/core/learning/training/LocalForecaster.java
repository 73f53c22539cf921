package io.plimsoll.core.learning.training;

import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.DateRange;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.learning.Sensitivity;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes the steps that the evaluator and inference take between them, in memory, for one series.
 */
public final class LocalForecaster {
  private final Series series;
  private final Map<Long, SeriesModel> models = new HashMap<>();
  private @Nullable TrainingCursor cursor;

  private final TrainingSlice.Checkpoints checkpoints =
      new TrainingSlice.Checkpoints() {
        @Override
        public Optional<SeriesModel> load(long checkpoint) {
          return Optional.ofNullable(models.get(checkpoint));
        }

        @Override
        public void save(long checkpoint, SeriesModel model) {
          models.put(checkpoint, model);
        }

        @Override
        public void keepOnly(Collection<Long> kept) {
          models.keySet().retainAll(kept);
        }
      };

  public LocalForecaster(Series series) {
    this.series = series;
  }

  /** Must be told of each sample that enters history once it has made a forecast. */
  public void recorded(LocalDate businessDate, Sample sample) {
    cursor = cursor == null ? null : cursor.afterRecording(businessDate, sample);
  }

  /** The business calendar must be the same each time. */
  public SeriesForecast forecast(
      Sensitivity sensitivity,
      ReadingTime target,
      History history,
      BusinessCalendar businessCalendar) {
    TrainingTarget next = TrainingTarget.at(target);
    TrainingPlan plan =
        TrainingPlan.of(
            series,
            history,
            businessCalendar,
            cursor == null ? TrainingCursor.start(next) : cursor.withTarget(next),
            Integer.MAX_VALUE);
    cursor = plan.cursor();
    LocalDate date = target.businessDate();
    return plan.slice()
        .applyTo(checkpoints)
        .orElseThrow()
        .forecast(new DateRange(date, date), sensitivity);
  }
}
