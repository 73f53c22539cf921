package io.plimsoll.evaluator;

import io.plimsoll.core.anomalies.AnomalyChange;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.roles.Role;
import io.plimsoll.runtime.roles.ServiceContext;
import io.plimsoll.runtime.settings.RoleName;
import io.plimsoll.runtime.streams.StreamsRunner;
import jakarta.inject.Singleton;
import java.util.stream.Stream;

/** The evaluator as a service. */
@Singleton
public final class EvaluatorRole implements Role {
  private final StreamsRunner streams = new StreamsRunner("evaluator");
  private final ServiceContext context;

  EvaluatorRole(ServiceContext context) {
    this.context = context;
  }

  @Override
  public RoleName name() {
    return RoleName.EVALUATOR;
  }

  @Override
  public void start() {
    Stream.of(Outcome.values()).forEach(it -> ServiceMeter.VERDICTS.counter(it.label()));
    Stream.of(AnomalyChange.values())
        .forEach(it -> ServiceMeter.ANOMALY_EVENTS.counter(it.label()));
    streams.start(
        context,
        Evaluator.serviceTopology(
            context.topics(),
            context.settings().retention(),
            context.settings().learningDeadline(),
            context.clock()));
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
