package io.plimsoll.core.scans;

import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.history.Series;
import java.util.List;

/**
 * Reads a container under settings that may not be saved yet, to see whether that works. It records
 * nothing.
 *
 * @param restores whether success makes an Inaccessible container Available again
 */
public record Trial(Scan scan, ContainerSettings settings, List<Series> series, boolean restores)
    implements Command {
  @Override
  public Kind kind() {
    return Kind.TRIAL;
  }
}
