package io.plimsoll.evaluator;

import io.plimsoll.core.anomalies.AnomalyChange;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.runtime.metrics.ServiceMeter;
import io.plimsoll.runtime.roles.ServiceContext;
import io.plimsoll.runtime.settings.RoleName;
import io.plimsoll.runtime.streams.StreamsRole;
import io.plimsoll.runtime.streams.StreamsRunner;
import jakarta.inject.Singleton;
import java.util.stream.Stream;

/** The evaluator as a service. */
@Singleton
public final class EvaluatorRole extends StreamsRole {
  private final ServiceContext context;

  EvaluatorRole(ServiceContext context) {
    super(RoleName.EVALUATOR, new StreamsRunner("evaluator"));
    this.context = context;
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
}
