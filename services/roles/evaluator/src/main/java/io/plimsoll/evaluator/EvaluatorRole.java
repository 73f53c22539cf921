package io.plimsoll.evaluator;

import io.plimsoll.core.anomalies.AnomalyChange;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.runtime.metrics.Instrument;
import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.runtime.roles.Role;
import io.plimsoll.runtime.roles.RoleName;
import io.plimsoll.runtime.streams.StreamsRunner;
import jakarta.inject.Singleton;
import java.util.stream.Stream;

/** The evaluator as a service. */
@Singleton
public final class EvaluatorRole implements Role {
  private final StreamsRunner streams = new StreamsRunner("evaluator");
  private final Platform platform;

  EvaluatorRole(Platform platform) {
    this.platform = platform;
  }

  @Override
  public RoleName name() {
    return RoleName.EVALUATOR;
  }

  @Override
  public void start() {
    Stream.of(Outcome.values()).forEach(it -> Instrument.VERDICTS.counter(it.label()));
    Stream.of(AnomalyChange.values()).forEach(it -> Instrument.ANOMALY_EVENTS.counter(it.label()));
    streams.start(
        platform,
        Evaluator.blueprint(
            platform.topics(),
            platform.settings().retention(),
            platform.settings().learningDeadline(),
            platform.clock()));
  }

  @Override
  public void stop() {
    streams.stop();
  }

  @Override
  public Health health() {
    return streams.health();
  }
}
