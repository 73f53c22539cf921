package io.plimsoll.core.commands;

import io.plimsoll.core.checks.Category;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A person or a schedule asks for a container's checks of some categories to be judged now. */
public record ScanRequest(Scan scan, @Nullable LocalDate businessDate, Set<Category> categories)
    implements Command {

  @Override
  public List<Check> checksOf(Monitor monitor) {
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
