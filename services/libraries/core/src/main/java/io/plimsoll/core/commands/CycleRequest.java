package io.plimsoll.core.commands;

import io.plimsoll.core.containers.CountSource;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.SeriesRequest;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Takes the readings that a container's tracking still needs today. */
public record CycleRequest(Scan scan) implements Command {
  @Override
  public List<SeriesRequest> seriesRequests(Monitor monitor, Predicate<Series> dueToday) {
    return monitor.settings().tracked().stream()
        .filter(dueToday)
        .filter(
            series ->
                series.metric() != Metric.ROW_COUNT
                    || monitor.settings().count() != CountSource.REPORTED)
        .map(SeriesRequest::of)
        .toList();
  }

  @Override
  public boolean needsWorker(Set<Series> wanted, Set<Series> queried) {
    return !queried.isEmpty();
  }

  @Override
  public Ending ending(Set<Series> wanted, Reading reading) {
    return wanted.isEmpty() ? Ending.REPLY : Ending.MEASUREMENT_AND_REPLY;
  }
}
