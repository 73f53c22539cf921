package io.plimsoll.runtime.roles;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices that the machine's clock was set back. Kafka's clients time their commits and heartbeats
 * by it, so they stand still until it has caught up or the process is restarted.
 */
public final class ClockJumpDetector {
  private static final Logger LOG = LoggerFactory.getLogger(ClockJumpDetector.class);

  /** Waiting this long costs no more than a restart. */
  private static final Duration TOLERATED = Duration.ofSeconds(30);

  private final Clock clock;
  private Instant latest;
  private boolean behind;

  public ClockJumpDetector(Clock clock) {
    this.clock = clock;
    this.latest = clock.instant();
  }

  /** Looks at the clock, and must do so every few seconds to know how far it has been. */
  public synchronized Health health() {
    Instant now = clock.instant();
    latest = now.isAfter(latest) ? now : latest;
    boolean wasBehind = behind;
    behind = now.plus(TOLERATED).isBefore(latest);
    if (behind && !wasBehind) {
      LOG.error(
          "The clock was set back from {}. Loads wait until then, unless this process is restarted.",
          latest);
    }
    return behind ? Health.DEAD : Health.READY;
  }
}
