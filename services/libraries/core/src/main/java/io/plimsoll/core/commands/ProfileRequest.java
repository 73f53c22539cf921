package io.plimsoll.core.commands;

import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.SeriesRequest;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Describes a container's columns, and always counts its rows. */
public record ProfileRequest(Scan scan) implements Command {
  @Override
  public List<SeriesRequest> seriesRequests(Monitor monitor, Predicate<Series> dueToday) {
    return List.of(SeriesRequest.of(Series.ROW_COUNT));
  }

  @Override
  public boolean takesReportedValues() {
    return false;
  }

  @Override
  public WorkType work(Monitor monitor) {
    return WorkType.PROFILE;
  }

  @Override
  public Ending ending(Set<Series> wanted, Reading reading) {
    return Ending.MEASUREMENT_AND_REPLY;
  }
}
