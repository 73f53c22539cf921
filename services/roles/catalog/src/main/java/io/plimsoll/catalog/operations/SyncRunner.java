package io.plimsoll.catalog.operations;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.input.Fields;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Syncs a datastore for a request that cannot go on without its containers. */
public final class SyncRunner {
  /** What the commands and replies of a sync have in place of a container's name. */
  public static final String EVERY_CONTAINER = "*";

  private static final Duration TIMEOUT_WITHOUT_PROGRESS = Duration.ofMinutes(1);

  private final OperationRequests requests;
  private final ValidationRunner runner;

  public SyncRunner(OperationRequests requests, ValidationRunner runner) {
    this.requests = requests;
    this.runner = runner;
  }

  /** Blocks until it has ended, and says why if it did not succeed. */
  public Optional<String> run(String datastore) {
    long id =
        requests.start(
            Fields.of(Map.of("type", OperationType.SYNC.label(), "datastore", datastore)));
    OperationView ended = runner.awaitEnd(id, TIMEOUT_WITHOUT_PROGRESS);
    return ended.status().equals("success")
        ? Optional.empty()
        : Optional.of(
            requireNonNullElse(
                ended.error(), "It was aborted, or the measurer did not answer in time."));
  }
}
