package io.plimsoll.core.forecasts;

import io.plimsoll.core.adaptive.AdaptiveLearner;
import io.plimsoll.core.adaptive.Forecast;
import io.plimsoll.core.adaptive.Observation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For one series' readings in turn: it goes on from its last study where the next begins with that.
 */
public final class RunningForecaster implements Forecaster {
  private List<Observation> learned = List.of();
  private @Nullable AdaptiveLearner learner;
  private final SettledDates settled = new SettledDates();

  /** The readings must share one almanac, and have no remarks that change. */
  @Override
  public Study study(Studies studies) {
    return studies.ofWhole(settled);
  }

  @Override
  public Forecast forecast(Study study, Observation next) {
    List<Observation> all = study.observations();
    AdaptiveLearner state = learner;
    if (state != null && beginsWithLearned(all)) {
      for (Observation observation : all.subList(learned.size(), all.size())) {
        state = state.learn(observation);
      }
    } else {
      state = study.learn();
    }
    state = state.prepared();
    learned = all;
    learner = state;
    return state.forecast(next.day(), next.time());
  }

  private boolean beginsWithLearned(List<Observation> all) {
    int size = learned.size();
    return all.size() >= size && Arrays.equals(all.toArray(), 0, size, learned.toArray(), 0, size);
  }
}
