package io.plimsoll.runtime.settings;

import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.containers.FileLocation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the measurer reaches a datastore that it queries.
 *
 * @param database set for a database
 * @param files set for files
 * @param categoryValues whether the values of categories may leave it
 * @param maxScanGib how much one statement may read, where the engine can limit that
 */
public record DatastoreAccess(
    @Nullable Credentials database,
    @Nullable FileLocation files,
    int maxConnections,
    Duration queryTimeout,
    Duration lockTimeout,
    boolean categoryValues,
    int maxScanGib) {}
