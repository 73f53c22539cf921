package io.plimsoll.core.scans;

import io.plimsoll.core.checks.Category;
import java.time.LocalDate;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A person or a schedule asks for a container's checks of some categories to be judged now. */
public record ScanRequest(Scan scan, @Nullable LocalDate businessDate, Set<Category> categories)
    implements Command {
  @Override
  public Kind kind() {
    return Kind.SCAN;
  }
}
