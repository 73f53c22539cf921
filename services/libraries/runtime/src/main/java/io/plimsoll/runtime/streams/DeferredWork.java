package io.plimsoll.runtime.streams;

import java.util.function.Consumer;

/** The next batch of some long work, which runs once other records have had their turn. */
public final class DeferredWork {
  private final Consumer<Runnable> scheduler;
  private final Runnable batch;
  private boolean isScheduled;

  DeferredWork(Consumer<Runnable> scheduler, Runnable batch) {
    this.scheduler = scheduler;
    this.batch = batch;
  }

  /** Has the batch run once, however often this is called before then. A restart forgets it. */
  public void schedule() {
    if (!isScheduled) {
      isScheduled = true;
      scheduler.accept(
          () -> {
            isScheduled = false;
            batch.run();
          });
    }
  }

  public boolean isScheduled() {
    return isScheduled;
  }
}
