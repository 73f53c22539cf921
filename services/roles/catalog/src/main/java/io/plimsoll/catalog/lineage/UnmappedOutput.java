package io.plimsoll.catalog.lineage;

import java.time.Instant;

/**
 * A job's output that maps to no datastore.
 *
 * @param events how many of its runs have completed since {@code firstSeenAt}
 */
public record UnmappedOutput(
    String namespace,
    String name,
    String job,
    long events,
    String lastRunId,
    Instant firstSeenAt,
    Instant lastSeenAt) {}
