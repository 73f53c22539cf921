package io.plimsoll.inference;

import io.plimsoll.runtime.roles.ServiceContext;
import io.plimsoll.runtime.settings.RoleName;
import io.plimsoll.runtime.streams.StreamsRole;
import io.plimsoll.runtime.streams.StreamsRunner;
import jakarta.inject.Singleton;

/** Inference as a service. */
@Singleton
public final class InferenceRole extends StreamsRole {
  private final ServiceContext context;

  InferenceRole(ServiceContext context) {
    super(RoleName.INFERENCE, StreamsRunner.withSlowCommits("inference"));
    this.context = context;
  }

  @Override
  public void start() {
    streams.start(context, Inference.serviceTopology(context.topics(), context.clock()));
  }
}
