package io.plimsoll.catalog.backups;

import io.plimsoll.catalog.http.HttpProblem;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Waits for work of any size, for as long as it gets on. */
final class ProgressTimeout {
  /** For a service to answer, or to get any further. */
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private ProgressTimeout() {}

  /** The step does or awaits a little of the work, and gives how much is left. */
  static void toZero(Supplier<String> worker, LongSupplier step) {
    long least = Long.MAX_VALUE;
    long sinceNanos = System.nanoTime();
    while (least > 0) {
      long left = step.getAsLong();
      if (left < least) {
        least = left;
        sinceNanos = System.nanoTime();
      } else if (System.nanoTime() - sinceNanos > TIMEOUT.toNanos()) {
        throw HttpProblem.of(
            503,
            "There was no answer from %s for two minutes. See that every role is ready, and run the command again."
                .formatted(worker.get()));
      }
    }
  }
}
