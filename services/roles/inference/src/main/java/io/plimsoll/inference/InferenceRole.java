package io.plimsoll.inference;

import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.runtime.roles.Role;
import io.plimsoll.runtime.roles.RoleName;
import io.plimsoll.runtime.streams.StreamsRunner;
import jakarta.inject.Singleton;

/** Inference as a service. */
@Singleton
public final class InferenceRole implements Role {
  private final StreamsRunner streams = StreamsRunner.unhurried("inference");
  private final Platform platform;

  InferenceRole(Platform platform) {
    this.platform = platform;
  }

  @Override
  public RoleName name() {
    return RoleName.INFERENCE;
  }

  @Override
  public void start() {
    streams.start(platform, Inference.blueprint(platform.topics(), platform.clock()));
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
