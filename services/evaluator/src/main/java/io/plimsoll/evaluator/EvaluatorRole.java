package io.plimsoll.evaluator;

import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.roles.Platform;
import io.plimsoll.runtime.roles.Role;
import io.plimsoll.runtime.roles.RoleName;
import io.plimsoll.runtime.streams.StreamsRunner;
import jakarta.inject.Singleton;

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
    streams.start(
        platform,
        Evaluator.blueprint(platform.topics(), platform.settings().retention(), platform.clock()));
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
