package io.plimsoll.catalog.apply.plan;

import io.plimsoll.core.input.InvalidInputException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How to apply.
 *
 * @param source who owns what is applied, such as a repository
 * @param prune whether what the source applied earlier, and the files no longer declare, goes
 * @param backtestDays over how many past days to count alerts, which makes it a dry run
 */
public record ApplyOptions(
    boolean dryRun, @Nullable String source, boolean prune, @Nullable Integer backtestDays) {
  public static final ApplyOptions PLAIN = new ApplyOptions(false, null, false, null);

  public ApplyOptions {
    if (prune && source == null) {
      throw new InvalidInputException(
          "prune", "needs a source, since it removes only what the same source applied");
    }
    dryRun = dryRun || backtestDays != null;
  }

  public boolean prunes(@Nullable String owner) {
    return prune && Objects.equals(owner, source);
  }
}
