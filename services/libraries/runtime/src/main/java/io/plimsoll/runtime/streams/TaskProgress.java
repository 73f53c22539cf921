package io.plimsoll.runtime.streams;

import static java.util.Objects.requireNonNull;

import io.plimsoll.runtime.roles.Health;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether one task gets anywhere. Streams calls a task running while it hangs in a handler,
 * and while it is fenced again and again at the same record. This outlives those restarts.
 */
final class TaskProgress {
  /** Longer than the minute for which a write to a store can wait for a Kafka that is down. */
  private static final Duration LONGEST_HANDLER = Duration.ofSeconds(75);

  /** Half of what a transaction may take: with less, the handlers are not why it failed. */
  private static final Duration SLOW_ATTEMPT = Duration.ofSeconds(5);

  /** An attempt that has not been given up after this long has committed. */
  private static final Duration SETTLED_AFTER = Duration.ofSeconds(30);

  private static final int MOST_ATTEMPTS = 2;

  private record Start(long offset, int attempts) {}

  private final LongSupplier nanoTime;
  private final Map<String, Start> starts = new HashMap<>();
  private final Set<String> sourcesBegun = new HashSet<>();
  private @Nullable Long busySince;
  private @Nullable Long repeatedAt;
  private boolean repeating;
  private boolean attemptHasBegun;
  private long attemptBegunAt;
  private long lastBegunAt;
  private long busyNanos;
  private boolean wasSlow;

  TaskProgress(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  /** The task starts again from its last commit. */
  synchronized void restarted() {
    if (!sourcesBegun.isEmpty()) {
      boolean progressed = lastBegunAt - attemptBegunAt > SETTLED_AFTER.toNanos();
      wasSlow = !progressed && busyNanos >= SLOW_ATTEMPT.toNanos();
      if (progressed) {
        starts.clear();
      }
    }
    attemptHasBegun = false;
    sourcesBegun.clear();
    busyNanos = 0;
  }

  /** The task has come to this offset of a topic. */
  synchronized void reached(String source, long offset) {
    if (sourcesBegun.add(source)) {
      Start before = starts.get(source);
      int attempts = before != null && before.offset() == offset ? before.attempts() + 1 : 1;
      starts.put(source, new Start(offset, attempts));
      if (attempts > MOST_ATTEMPTS) {
        repeating = true;
        repeatedAt = nanoTime.getAsLong();
      }
    }
  }

  /** Runs a handler of the service's. Waiting for Kafka or the registry belongs outside it. */
  void time(Runnable handler) {
    boolean outermost = begin();
    try {
      handler.run();
    } finally {
      if (outermost) {
        end();
      }
    }
  }

  /** Dead if the service's own work is what stops it, and waiting if something else does. */
  synchronized Health health() {
    long now = nanoTime.getAsLong();
    if (busySince != null && now - busySince > LONGEST_HANDLER.toNanos()) {
      return Health.DEAD;
    }
    if (repeatedAt == null || now - repeatedAt > SETTLED_AFTER.toNanos()) {
      return Health.READY;
    }
    return wasSlow ? Health.DEAD : Health.WAITING;
  }

  private synchronized boolean begin() {
    if (busySince != null) {
      return false;
    }
    lastBegunAt = nanoTime.getAsLong();
    attemptBegunAt = attemptHasBegun ? attemptBegunAt : lastBegunAt;
    attemptHasBegun = true;
    busySince = lastBegunAt;
    return true;
  }

  private synchronized void end() {
    long now = nanoTime.getAsLong();
    busyNanos += now - requireNonNull(busySince);
    busySince = null;
    if (repeating) {
      repeatedAt = now;
      repeating = false;
    }
  }
}
