package io.plimsoll.runtime.settings;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How Plimsoll shows that it works.
 *
 * @param heartbeatUrl a secret; null unless it is set and this process runs the catalog
 */
public record CanarySettings(Duration interval, @Nullable URI heartbeatUrl) {
  @Override
  public String toString() {
    return "CanarySettings[hidden]";
  }
}
