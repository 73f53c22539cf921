package io.plimsoll.core.commands;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** Judges a container's {@code auto} check, because its rows are due. */
public record DueScan(Scan scan) implements Command {
  private static final String ID_PREFIX = "auto-";

  public static DueScan at(ContainerName container, Instant dueAt) {
    return new DueScan(new Scan(container, Trigger.SCHEDULE, ID_PREFIX + dueAt, 1, null));
  }

  /** Whether a scan's {@link Scan#identity} is that of such a scan. */
  public static boolean caused(String identity) {
    return identity.startsWith(Trigger.SCHEDULE.label() + ":" + ID_PREFIX);
  }

  @Override
  public List<Check> checksOf(Monitor monitor) {
    return monitor.autoCheck().stream().toList();
  }

  @Override
  public Ending ending(Set<Series> wanted, Reading reading) {
    return Ending.MEASUREMENT;
  }
}
