package io.plimsoll.core.learning.training;

import io.plimsoll.core.learning.MetricKind;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A bounded piece of learning: some steps, taken from a checkpoint.
 *
 * @param from null to start with nothing learned
 * @param checkpoints all that are to be kept afterwards, by the date after which each is saved
 */
public record TrainingSlice(
    MetricKind kind,
    @Nullable Long from,
    List<TrainingStep> steps,
    Map<LocalDate, Long> checkpoints) {

  /** Where one series' models are kept. */
  public interface Checkpoints {
    Optional<SeriesModel> load(long checkpoint);

    void save(long checkpoint, SeriesModel model);

    void keepOnly(Collection<Long> checkpoints);
  }

  /** The checkpoint at which it ends. */
  public long end() {
    return Collections.max(checkpoints.entrySet(), Map.Entry.comparingByKey()).getValue();
  }

  /** The model after the last step. Empty, with nothing learned, if the first is not there. */
  public Optional<SeriesModel> applyTo(Checkpoints stored) {
    SeriesModel model = from == null ? SeriesModel.untrained(kind) : stored.load(from).orElse(null);
    if (model == null) {
      return Optional.empty();
    }
    for (int index = 0; index < steps.size(); index++) {
      TrainingStep step = steps.get(index);
      model = model.after(step);
      boolean endsDate =
          index + 1 == steps.size() || !steps.get(index + 1).date().equals(step.date());
      Long checkpoint = checkpoints.get(step.date());
      if (endsDate && checkpoint != null) {
        model = model.prepared();
        stored.save(checkpoint, model);
      }
    }
    stored.keepOnly(checkpoints.values());
    return Optional.of(model);
  }
}
