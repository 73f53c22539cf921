package io.plimsoll.catalog;

import io.plimsoll.core.input.Text;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finishes the changes of several transactions that a crash or an outage has cut short. */
final class UnfinishedChanges implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(UnfinishedChanges.class);

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "catalog-unfinished"));

  UnfinishedChanges(Catalog catalog) {
    Future<?> unused =
        thread.scheduleWithFixedDelay(() -> finish(catalog), 15, 15, TimeUnit.SECONDS);
  }

  static void finish(Catalog catalog) {
    try {
      catalog.applyWriter().finishAbandoned();
      catalog.quietPeriods().finishPublishing();
    } catch (RuntimeException e) {
      LOG.warn(
          "Unfinished changes will be looked for again: {}",
          Text.shortened(String.valueOf(e.getMessage())));
    }
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
