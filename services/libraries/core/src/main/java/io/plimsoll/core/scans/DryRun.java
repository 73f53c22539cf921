package io.plimsoll.core.scans;

import io.plimsoll.core.checks.Check;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Measures and judges a check that may not be saved, recording nothing and raising nothing. */
public record DryRun(Scan scan, @Nullable LocalDate businessDate, Check check) implements Command {
  @Override
  public Kind kind() {
    return Kind.DRY_RUN;
  }
}
