package io.plimsoll.datastores;

import java.time.Duration;

/**
 * How much of a datastore one replica may use.
 *
 * @param connections how many readings may run at once
 * @param lockTimeout how long a query waits behind a loader's lock
 * @param categoryValues whether the values of categories may leave it
 * @param scanBytes how much one statement may read, where the engine can limit that
 */
public record QueryLimits(
    int connections,
    Duration queryTimeout,
    Duration lockTimeout,
    boolean categoryValues,
    long scanBytes) {

  private static final long USUAL_SCAN_BYTES = 100L << 30;

  public QueryLimits(int connections, Duration queryTimeout, Duration lockTimeout) {
    this(connections, queryTimeout, lockTimeout, /* categoryValues= */ true, USUAL_SCAN_BYTES);
  }
}
