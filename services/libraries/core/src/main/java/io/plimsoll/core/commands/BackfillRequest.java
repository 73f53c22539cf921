package io.plimsoll.core.commands;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.containers.TimeColumns;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import java.util.Optional;
import java.util.Set;

/** Rebuilds a container's history from its time column. */
public record BackfillRequest(Scan scan) implements Command {
  /** With no time column, it finds the columns to suggest. */
  @Override
  public WorkType work(Monitor monitor) {
    return monitor.canBeBackfilled() ? WorkType.READ : WorkType.VALIDATE;
  }

  @Override
  public Optional<String> refusal(ContainerDescription description) {
    return Optional.of(TimeColumns.advice(description));
  }

  @Override
  public AvailabilityEffect availabilityEffect(Monitor monitor, Reading reading) {
    return AvailabilityEffect.SUCCESS_ONLY;
  }

  @Override
  public Ending ending(Set<Series> wanted, Reading reading) {
    return reading.values().isEmpty() ? Ending.REPLY : Ending.MEASUREMENT;
  }
}
