package io.plimsoll.app.quickstart;

import io.plimsoll.app.serve.LocalClient;
import io.plimsoll.runtime.roles.DaemonThreads;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Looks for new tables each hour. It goes by the wall clock, so a laptop that wakes looks at once.
 */
final class PeriodicSync {
  private static final Duration INTERVAL = Duration.ofHours(1);

  private final LocalClient client;
  private final String datastore;
  private final Clock clock;
  private Instant syncedAt;

  PeriodicSync(LocalClient client, String datastore, Clock clock) {
    this.client = client;
    this.datastore = datastore;
    this.clock = clock;
    this.syncedAt = clock.instant();
  }

  void start() {
    var unused =
        Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("watch-sync"))
            .scheduleWithFixedDelay(this::syncIfDue, 1, 1, TimeUnit.SECONDS);
  }

  /** A sync that fails prints why, and the next is tried all the same. */
  private void syncIfDue() {
    Instant now = clock.instant();
    if (Duration.between(syncedAt, now).abs().compareTo(INTERVAL) >= 0) {
      syncedAt = now;
      client.runSilently("sync", datastore);
    }
  }
}
