package io.plimsoll.core.commands;

import io.plimsoll.core.checks.Category;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A person or a schedule asks for a container's checks of some categories to be judged now. */
public record ScanRequest(Scan scan, @Nullable LocalDate businessDate, Set<Category> categories)
    implements Command {
  private static final String UPSTREAM_PREFIX = "upstream-";
  private static final String FAILED_POLLS_PREFIX = "unreadable-log-";

  /**
   * The scan of a container because one downstream of it has failed. It comes at any hour, so it
   * judges only {@link Monitor#checksForAnyHour}.
   */
  public static ScanRequest upstreamOf(long anomalyId, int version, ContainerName container) {
    return new ScanRequest(
        new Scan(container, Trigger.SCAN, UPSTREAM_PREFIX + anomalyId + "-" + version, 1, null),
        null,
        EnumSet.allOf(Category.class));
  }

  /** The scan of a table whose log cannot be read. It too comes at any hour. */
  public static ScanRequest afterFailedPolls(ContainerName table, Instant now) {
    return new ScanRequest(
        new Scan(table, Trigger.SCAN, FAILED_POLLS_PREFIX + now, 1, null),
        null,
        EnumSet.allOf(Category.class));
  }

  /** Whether a scan's {@link Scan#identity} is that of {@link #upstreamOf}. */
  public static boolean isUpstream(String identity) {
    return identity.startsWith(Trigger.SCAN.label() + ":" + UPSTREAM_PREFIX);
  }

  @Override
  public List<Check> checksOf(Monitor monitor) {
    if (isUpstream(scan.identity())
        || (scan.trigger() == Trigger.SCAN && scan.id().startsWith(FAILED_POLLS_PREFIX))) {
      return monitor.checksForAnyHour();
    }
    return monitor.checks().stream()
        .filter(
            check ->
                scan.trigger() == Trigger.DEADLINE
                    ? check.expectsLoads()
                    : categories.contains(check.category()))
        .toList();
  }

  @Override
  public Ending ending(Set<Series> wanted, Reading reading) {
    return Ending.MEASUREMENT;
  }
}
