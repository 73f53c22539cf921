package io.plimsoll.core.containers;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A commit that changed the rows of a Delta or Iceberg table.
 *
 * @param id no other commit to a table of this name has it
 * @param rowsAdded the rows of the files that it added; null if the log does not tell
 */
public record Commit(String id, Instant committedAt, @Nullable Long rowsAdded) {}
