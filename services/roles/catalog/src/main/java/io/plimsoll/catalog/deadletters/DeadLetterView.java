package io.plimsoll.catalog.deadletters;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A dead letter in the API.
 *
 * @param truncated whether its bytes were too many to keep
 * @param resentAt null while it waits, which it does again if it was turned away again
 */
public record DeadLetterView(
    long id,
    String topic,
    int partition,
    long offset,
    @Nullable String field,
    String reason,
    boolean truncated,
    String preview,
    Instant rejectedAt,
    @Nullable Instant resentAt) {}
