package io.plimsoll.core.scans;

import io.plimsoll.core.containers.ContainerName;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Something that the measurer is asked to do with one container. */
public sealed interface Command
    permits Load, ScanRequest, HistoryImport, ValidationCommand, DryRun, Errand {
  /** The kinds of command. The last six carry nothing else, and are an {@link Errand}. */
  enum Kind {
    LOAD,
    SCAN,
    IMPORT,
    TRIAL,
    DRY_RUN,
    CYCLE,
    PROFILE,
    REBASELINE,
    BACKFILL,
    /** Lists a datastore's containers. Its own container is only a place in a queue. */
    SYNC,
    /** Withdraws the command that had the same scan. */
    ABORT
  }

  Kind kind();

  Scan scan();

  /** The day that the data is about, if the sender said. */
  default @Nullable LocalDate businessDate() {
    return null;
  }

  default ContainerName container() {
    return scan().container();
  }
}
