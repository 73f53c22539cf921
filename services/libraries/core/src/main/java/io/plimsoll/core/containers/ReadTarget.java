package io.plimsoll.core.containers;

import static java.time.ZoneOffset.UTC;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How to read one container of a datastore.
 *
 * @param query the SELECT of a computed container, which then need not exist under its name
 * @param estimatesCount whether the row count comes from the database's statistics
 * @param freshnessColumn the column whose greatest value is the last modification time
 * @param timeZone the zone of that column's values, if they have none
 * @param fileFormat that of its files, or of those that its SELECT names
 */
public record ReadTarget(
    String container,
    @Nullable String query,
    boolean estimatesCount,
    @Nullable String freshnessColumn,
    ZoneId timeZone,
    FileFormat fileFormat) {
  /** A table, view or file with no settings. */
  public static ReadTarget named(String container) {
    return new ReadTarget(container, null, false, null, UTC, FileFormat.NONE);
  }
}
