package io.plimsoll.datastores;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** Lets any thread stop the work that it was passed to. It cannot be taken back. */
public final class Cancellation {
  /** Stopping a statement can take a connection to the server, so each gets a thread. */
  private static final Executor NOW =
      Executors.newCachedThreadPool(
          BasicThreadFactory.builder().namingPattern("datastore-cancel").daemon().build());

  private static final Executor SOON =
      CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS, NOW);

  private final Set<Watch> watches = new HashSet<>();
  private volatile boolean cancelled;

  /** Returns at once, without waiting for the work to end. */
  public synchronized void cancel() {
    if (!cancelled) {
      cancelled = true;
      watches.forEach(watch -> NOW.execute(watch::fire));
    }
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /**
   * Once cancelled, runs {@code stop} again and again until the watch is closed, as an engine
   * forgets a cancellation that comes between two statements.
   *
   * @throws UnreadableException if this is cancelled already
   */
  public synchronized Watch watch(Runnable stop) {
    stopIfCancelled();
    Watch watch = new Watch(stop);
    watches.add(watch);
    return watch;
  }

  public void stopIfCancelled() {
    if (cancelled) {
      throw UnreadableException.cancelled();
    }
  }

  /** The time during which some work can be stopped. */
  public final class Watch implements AutoCloseable {
    private final Runnable stop;
    private volatile boolean closed;

    private Watch(Runnable stop) {
      this.stop = stop;
    }

    private void fire() {
      if (!closed) {
        stop.run();
        SOON.execute(this::fire);
      }
    }

    @Override
    public void close() {
      closed = true;
      synchronized (Cancellation.this) {
        watches.remove(this);
      }
    }
  }
}
