package io.plimsoll.catalog.operations;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation in the API.
 *
 * @param status whether it ran, not how its checks came out
 * @param added how many containers a sync has registered
 * @param outcome the worst of its verdicts so far
 */
public record OperationView(
    long id,
    String type,
    String datastore,
    @Nullable String container,
    String status,
    int total,
    int done,
    int added,
    @Nullable String outcome,
    boolean blocked,
    @Nullable String error,
    List<String> warnings,
    Instant createdAt,
    @Nullable Instant endedAt) {

  public boolean hasEnded() {
    return endedAt != null;
  }
}
