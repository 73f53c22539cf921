package io.plimsoll.inference;

import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.roles.Role;
import io.plimsoll.runtime.roles.ServiceContext;
import io.plimsoll.runtime.settings.RoleName;
import io.plimsoll.runtime.streams.StreamsRunner;
import jakarta.inject.Singleton;

/** Inference as a service. */
@Singleton
public final class InferenceRole implements Role {
  private final StreamsRunner streams = StreamsRunner.withSlowCommits("inference");
  private final ServiceContext context;

  InferenceRole(ServiceContext context) {
    this.context = context;
  }

  @Override
  public RoleName name() {
    return RoleName.INFERENCE;
  }

  @Override
  public void start() {
    streams.start(context, Inference.serviceTopology(context.topics(), context.clock()));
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
