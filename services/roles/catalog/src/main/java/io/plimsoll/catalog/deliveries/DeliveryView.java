package io.plimsoll.catalog.deliveries;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One message to one destination, in the API.
 *
 * @param status queued, retrying, delivered or failed
 * @param notices how many the message holds; a test has none
 * @param problem what went wrong at the last attempt
 */
public record DeliveryView(
    long id,
    String destination,
    String status,
    String title,
    int notices,
    int attempts,
    Instant createdAt,
    Instant changedAt,
    @Nullable Instant nextAttemptAt,
    @Nullable String problem) {}
