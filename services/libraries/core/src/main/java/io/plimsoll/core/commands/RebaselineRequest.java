package io.plimsoll.core.commands;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.SeriesRequest;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tells a container's learned checks that its newest readings are a new level, and accepts its
 * schema as it is now.
 */
public record RebaselineRequest(Scan scan) implements Command {
  @Override
  public List<Check> checksOf(Monitor monitor) {
    return monitor.checks().stream()
        .filter(check -> check.assertion().isDynamic() || check.isSchema())
        .toList();
  }

  @Override
  public List<SeriesRequest> seriesRequests(Monitor monitor, Predicate<Series> dueToday) {
    return List.of();
  }

  @Override
  public boolean needsWorker(Set<Series> wanted, Set<Series> queried) {
    return false;
  }

  @Override
  public Ending ending(Set<Series> wanted, Reading reading) {
    return Ending.MEASUREMENT_AND_REPLY;
  }
}
