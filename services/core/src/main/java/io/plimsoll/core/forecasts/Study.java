package io.plimsoll.core.forecasts;

import io.plimsoll.core.adaptive.AdaptiveLearner;
import io.plimsoll.core.adaptive.MetricKind;
import io.plimsoll.core.adaptive.Observation;
import io.plimsoll.core.adaptive.Sensitivity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All that the adaptive learner is to learn from. Equal studies give equal forecasts. */
public record Study(MetricKind kind, Sensitivity sensitivity, List<Observation> observations) {
  public Study {
    observations = List.copyOf(observations);
  }

  public Study plus(Observation next) {
    return new Study(
        kind, sensitivity, Stream.concat(observations.stream(), Stream.of(next)).toList());
  }

  public Optional<Observation> latest() {
    return observations.isEmpty()
        ? Optional.empty()
        : Optional.of(observations.get(observations.size() - 1));
  }

  public AdaptiveLearner learn() {
    AdaptiveLearner learner = AdaptiveLearner.start(sensitivity, kind);
    for (Observation observation : observations) {
      learner = learner.learn(observation);
    }
    return learner;
  }
}
