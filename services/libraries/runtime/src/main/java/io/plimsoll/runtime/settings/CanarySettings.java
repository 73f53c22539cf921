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
  /** The alert rules allow five minutes, which has to be time for two canaries. */
  private static final Duration LONGEST_INTERVAL = Duration.ofMinutes(2);

  static CanarySettings read(SettingsSection plimsoll, boolean catalogs) {
    boolean beats = plimsoll.has("heartbeat-url") && catalogs;
    return new CanarySettings(
        plimsoll.duration("canary-interval", LONGEST_INTERVAL, Duration.ofSeconds(30)),
        beats ? Urls.http(plimsoll.required("heartbeat-url")) : null);
  }

  @Override
  public String toString() {
    return "CanarySettings[hidden]";
  }
}
