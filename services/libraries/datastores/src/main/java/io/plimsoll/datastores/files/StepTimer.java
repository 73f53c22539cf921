package io.plimsoll.datastores.files;

import io.plimsoll.datastores.Cancellation;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Limits the time of each step of a reading: a statement, or the work on files between two. */
final class StepTimer {
  /** How long a step that is overdue has to stop. A call to a hung file system never does. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private static final Duration POLL = Duration.ofMillis(100);

  private record Step(long startNanos, Cancellation overdue) {}

  private static final Step PAUSED = new Step(0, new Cancellation());

  private final Duration timeout;
  private volatile Step step = new Step(System.nanoTime(), new Cancellation());

  StepTimer(Duration timeout) {
    this.timeout = timeout;
  }

  /** Starts the next step. What it returns is cancelled if that runs out of time. */
  Cancellation begin() {
    Step next = new Step(System.nanoTime(), new Cancellation());
    step = next;
    return next.overdue();
  }

  /** No time counts until the next step begins. */
  void pause() {
    step = PAUSED;
  }

  /** Waits for the reading, for as long as each of its steps ends in time or can be stopped. */
  <T> T await(Future<T> reading) throws ExecutionException, InterruptedException, TimeoutException {
    while (true) {
      try {
        return reading.get(POLL.toMillis(), TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        Step current = step;
        Duration taken =
            current.equals(PAUSED)
                ? Duration.ZERO
                : Duration.ofNanos(System.nanoTime() - current.startNanos());
        if (taken.compareTo(timeout.plus(GRACE)) > 0 && current.overdue().isCancelled()) {
          throw e;
        }
        if (taken.compareTo(timeout) > 0) {
          current.overdue().cancel();
        }
      }
    }
  }
}
