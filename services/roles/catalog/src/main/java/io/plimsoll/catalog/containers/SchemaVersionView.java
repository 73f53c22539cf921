package io.plimsoll.catalog.containers;

import java.time.Instant;
import java.util.List;

/**
 * One entry of a container's schema history in the API.
 *
 * @param changes a sentence for each difference from the entry before; none in the first
 */
public record SchemaVersionView(
    long version, Instant seenAt, List<String> changes, List<ColumnView> columns) {}
