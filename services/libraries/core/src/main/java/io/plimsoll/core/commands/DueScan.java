package io.plimsoll.core.commands;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import java.util.List;
import java.util.Set;

/** Judges a container's {@code auto} check, because its rows are due. */
public record DueScan(Scan scan) implements Command {
  @Override
  public List<Check> checksOf(Monitor monitor) {
    return monitor.autoCheck().stream().toList();
  }

  @Override
  public Ending ending(Set<Series> wanted, Reading reading) {
    return Ending.MEASUREMENT;
  }
}
