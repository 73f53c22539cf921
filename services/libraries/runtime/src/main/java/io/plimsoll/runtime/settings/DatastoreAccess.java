package io.plimsoll.runtime.settings;

import io.plimsoll.core.containers.Credentials;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the measurer reaches a datastore that it queries.
 *
 * @param database set for a database
 * @param folder set for files
 * @param categoryValues whether the values of categories may leave it
 */
public record DatastoreAccess(
    @Nullable Credentials database,
    @Nullable Path folder,
    int maxConnections,
    Duration queryTimeout,
    Duration lockTimeout,
    boolean categoryValues) {}
