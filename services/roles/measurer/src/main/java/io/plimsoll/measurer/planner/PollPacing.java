package io.plimsoll.measurer.planner;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When each container's log is next looked at. It is kept in memory, since after a restart it only
 * costs a few early looks.
 */
final class PollPacing {
  static final Duration SHORTEST_PAUSE = Duration.ofSeconds(5);
  static final Duration IDLE_PAUSE = Duration.ofSeconds(30);
  static final Duration IDLE_AFTER = Duration.ofMinutes(10);

  /** A table gets so many loads in quick succession, and then one for each {@link #STEADY_GAP}. */
  static final int BURST = 20;

  static final Duration STEADY_GAP = Duration.ofMinutes(1);

  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(1);
  private static final Duration LONGEST_PROBE_PAUSE = Duration.ofDays(1);

  /** The timer does not fire to the millisecond. */
  private static final Duration SLACK = Duration.ofSeconds(1);

  private final Instant firstLook;
  private Instant dueAt = Instant.MIN;
  private Instant activeAt;
  private Duration probePause = SHORTEST_PAUSE;

  /** When the loads so far would have been taken at the steady rate. */
  private Instant loadsPaidAt = Instant.EPOCH;

  private @Nullable Instant failingSince;
  private boolean failureIsTold;

  PollPacing(Instant now) {
    firstLook = now;
    activeAt = now;
  }

  /** A commit before that is no load. */
  Instant firstLook() {
    return firstLook;
  }

  boolean isDue(Instant now) {
    return !now.plus(SLACK).isBefore(dueAt)
        && !now.plus(STEADY_GAP.multipliedBy(BURST - 1)).isBefore(loadsPaidAt);
  }

  /** Of a table. */
  void polled(Instant now) {
    dueAt = now.plus(now.isBefore(activeAt.plus(IDLE_AFTER)) ? SHORTEST_PAUSE : IDLE_PAUSE);
  }

  /** Of a container that has shown no log. Each pause is twice the one before. */
  void probed(Instant now) {
    probePause = Collections.min(List.of(probePause.multipliedBy(2), LONGEST_PROBE_PAUSE));
    dueAt = now.plus(probePause);
  }

  void answered() {
    failingSince = null;
    failureIsTold = false;
  }

  void sawCommits(Instant now) {
    activeAt = now;
    dueAt = Collections.min(List.of(dueAt, now.plus(SHORTEST_PAUSE)));
  }

  void tookLoad(Instant now) {
    loadsPaidAt = Collections.max(List.of(loadsPaidAt, now)).plus(STEADY_GAP);
  }

  /** A path that does not exist yet fails too. True once, when it has failed for so long. */
  boolean failed(Instant now, Duration tolerated) {
    failingSince = requireNonNullElse(failingSince, now);
    probePause = SHORTEST_PAUSE;
    dueAt =
        now.plus(
            now.isBefore(failingSince.plus(PAUSE_AFTER_FAILURE))
                ? SHORTEST_PAUSE
                : PAUSE_AFTER_FAILURE);
    boolean tells = !failureIsTold && !now.isBefore(failingSince.plus(tolerated));
    failureIsTold |= tells;
    return tells;
  }
}
