package io.plimsoll.catalog.operations;

import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.VisibleDatastores;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.http.LongPolls;
import io.plimsoll.catalog.verdicts.VerdictRows;
import io.plimsoll.catalog.verdicts.VerdictView;
import io.plimsoll.core.commands.AbortRequest;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.wire.messages.CommandEnvelope;
import io.plimsoll.wire.topics.Topic;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Launches operations, follows them and aborts them. */
public final class Operations {
  private final Database database;
  private final Outbox outbox;
  private final Topic<CommandEnvelope> commands;
  private final LongPolls longPolls;
  private final Clock clock;

  public Operations(
      Database database,
      Outbox outbox,
      Topic<CommandEnvelope> commands,
      LongPolls longPolls,
      Clock clock) {
    this.database = database;
    this.outbox = outbox;
    this.commands = commands;
    this.longPolls = longPolls;
    this.clock = clock;
  }

  /**
   * Records the operation and queues its commands in the transaction that works them out. Returns
   * its id.
   */
  long launch(Function<Handle, PendingOperation> planning) {
    return outbox.commitAndSend(
        handle -> {
          PendingOperation pending = planning.apply(handle);
          long id = new OperationRows(handle).insert(pending, clock.instant());
          queue(handle, id, pending.steps());
          return id;
        });
  }

  /**
   * Adds steps to an operation, even one whose earlier steps have all ended. False if it was
   * aborted.
   */
  boolean extend(long id, List<PendingOperation.Step> steps) {
    return outbox.commitAndSend(
        handle -> {
          boolean extended = new OperationRows(handle).extend(id, steps.size());
          if (extended) {
            queue(handle, id, steps);
          }
          return extended;
        });
  }

  private void queue(Handle handle, long id, List<PendingOperation.Step> steps) {
    for (PendingOperation.Step step : steps) {
      // Not the operation's id: a catalog restored from a backup would use that one twice.
      Scan scan = new Scan(step.container(), step.trigger(), UUID.randomUUID().toString(), 1, id);
      new StepRows(handle).insert(id, scan, step.decisive());
      Outbox.add(handle, commands, new CommandEnvelope(step.command().apply(scan), step.monitor()));
    }
  }

  public OperationView abort(long id) {
    if (!abortIfRunning(id)) {
      throw HttpProblem.of(409, "The operation has already ended.");
    }
    return get(id);
  }

  boolean abortIfRunning(long id) {
    String datastore = get(id).datastore();
    return outbox.commitAndSend(
        handle -> {
          if (!new OperationRows(handle).abort(id, clock.instant())) {
            return false;
          }
          for (Scan scan : new StepRows(handle).abort(id, datastore)) {
            Outbox.add(handle, commands, new CommandEnvelope(new AbortRequest(scan), null));
          }
          return true;
        });
  }

  public OperationView get(long id) {
    return database
        .read(handle -> new OperationRows(handle).find(id))
        .orElseThrow(() -> HttpProblem.notFound("operation", id));
  }

  /** The operation once it has ended, or as it stands when the time is up. */
  public Uni<OperationView> await(long id, Duration timeout) {
    return await(id, timeout, OperationView::hasEnded);
  }

  Uni<OperationView> await(long id, Duration timeout, Predicate<OperationView> wanted) {
    AtomicReference<OperationView> latest = new AtomicReference<>(get(id));
    return longPolls
        .until(id, timeout, () -> Optional.of(latest.updateAndGet(stale -> get(id))).filter(wanted))
        .map(ended -> requireNonNull(latest.get()));
  }

  public Page<OperationView> list(
      VisibleDatastores visible, @Nullable ContainerName container, Page.Request request) {
    return database.read(handle -> new OperationRows(handle).list(visible, container, request));
  }

  public Page<VerdictView> verdicts(long id, Page.Request request) {
    long known = get(id).id();
    return database.read(handle -> new VerdictRows(handle).ofOperation(known, request));
  }

  public Page<StepRows.StepView> steps(long id, Page.Request request) {
    long known = get(id).id();
    return database.read(handle -> new StepRows(handle).list(known, request));
  }
}
