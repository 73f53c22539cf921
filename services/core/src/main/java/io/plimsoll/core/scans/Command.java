package io.plimsoll.core.scans;

import io.plimsoll.core.containers.ContainerName;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Something that the measurer is asked to do with one container. */
public sealed interface Command permits Load, ScanRequest, HistoryImport {
  Scan scan();

  /** The day that the data is about, if the sender said. */
  default @Nullable LocalDate businessDate() {
    return null;
  }

  default ContainerName container() {
    return scan().container();
  }
}
