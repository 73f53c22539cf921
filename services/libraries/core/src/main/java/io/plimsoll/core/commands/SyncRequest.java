package io.plimsoll.core.commands;

import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;

/** Lists a datastore's containers. Its own container is only a place in a queue. */
public record SyncRequest(Scan scan) implements Command {
  @Override
  public WorkType work(Monitor monitor) {
    return WorkType.DISCOVER;
  }

  @Override
  public AvailabilityEffect availabilityEffect(Monitor monitor, Reading reading) {
    return AvailabilityEffect.NONE;
  }
}
