package io.plimsoll.core.scans;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import org.jspecify.annotations.Nullable;

/**
 * Identifies one load, scan or imported day.
 *
 * @param id unique for the container and the trigger
 * @param attempt a higher one replaces a lower; the same or a lower one changes nothing
 * @param operationId the catalog's operation that asked for it
 */
public record Scan(
    ContainerName container, Trigger trigger, String id, long attempt, @Nullable Long operationId) {
  public Scan {
    Text.name("load_id", id);
    if (attempt < 1) {
      throw new InvalidInputException("attempt", "must be 1 or more");
    }
  }

  /** What all attempts of this scan share, and no other scan of the container does. */
  public String identity() {
    return trigger.label() + ":" + id;
  }

  /** The id, if a pipeline chose it. */
  public @Nullable String loadId() {
    return trigger == Trigger.LOAD ? id : null;
  }
}
