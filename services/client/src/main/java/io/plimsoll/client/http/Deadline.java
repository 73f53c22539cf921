package io.plimsoll.client.http;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** When to give up. It counts elapsed time, so setting the clock does not move it. */
public final class Deadline {
  private static final Duration BETWEEN_POLLS = Duration.ofMillis(100);

  private final long startNanos = System.nanoTime();
  private final Duration length;

  private Deadline(Duration length) {
    this.length = length;
  }

  public static Deadline after(Duration length) {
    return new Deadline(length);
  }

  public static Deadline never() {
    return new Deadline(ChronoUnit.MILLENNIA.getDuration());
  }

  /** This deadline, or a new one if less than {@code least} remains. */
  public Deadline orAtLeast(Duration least) {
    return remainingUpTo(least).equals(least) ? this : after(least);
  }

  public boolean hasPassed() {
    return remainingUpTo(length).isZero();
  }

  /** Keeps a server that answers a long poll at once from being asked in a tight loop. */
  public void pauseBetweenPolls() {
    pause(BETWEEN_POLLS);
  }

  Duration remainingUpTo(Duration most) {
    Duration remaining = length.minusNanos(System.nanoTime() - startNanos);
    if (remaining.isNegative()) {
      return Duration.ZERO;
    }
    return remaining.compareTo(most) < 0 ? remaining : most;
  }

  void pause(Duration most) {
    try {
      Thread.sleep(remainingUpTo(most).toMillis() + 1);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ServerException("Interrupted while waiting for the server.");
    }
  }

  /** The whole length, such as {@code 1m30s}. */
  @Override
  public String toString() {
    return length.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
  }
}
