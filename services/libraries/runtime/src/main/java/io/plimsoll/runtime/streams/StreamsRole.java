package io.plimsoll.runtime.streams;

import io.plimsoll.runtime.roles.Health;
import io.plimsoll.runtime.roles.Role;
import io.plimsoll.runtime.settings.RoleName;

/** A service that runs one topology. */
public abstract class StreamsRole implements Role {
  private final RoleName name;
  protected final StreamsRunner streams;

  protected StreamsRole(RoleName name, StreamsRunner streams) {
    this.name = name;
    this.streams = streams;
  }

  @Override
  public RoleName name() {
    return name;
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
