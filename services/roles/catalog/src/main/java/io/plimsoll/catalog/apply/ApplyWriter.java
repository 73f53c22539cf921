package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.apply.changes.DeclarationWriter;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.quietperiods.QuietPeriods;
import io.plimsoll.checkfile.yaml.LocatableException;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes an apply, all or nothing, without a long transaction. A small one is a single transaction.
 * A large one is first tried in slices that are undone, so that whatever is wrong with it is
 * refused before anything has changed. Then it is stored and committed slice by slice, and from
 * there on it is always finished, by another process if need be.
 */
public final class ApplyWriter {
  private static final Logger LOG = LoggerFactory.getLogger(ApplyWriter.class);
  private static final Duration PAUSE = Duration.ofMillis(200);

  private final Database database;
  private final Outbox outbox;
  private final DeclarationWriter declarationWriter;
  private final QuietPeriods quietPeriods;
  private final ApplyLeases leases;

  public ApplyWriter(
      Database database,
      Outbox outbox,
      DeclarationWriter declarationWriter,
      QuietPeriods quietPeriods,
      Clock clock) {
    this.database = database;
    this.outbox = outbox;
    this.declarationWriter = declarationWriter;
    this.quietPeriods = quietPeriods;
    this.leases = new ApplyLeases(database, clock);
  }

  /** Finishes a large apply whose process was stopped or lost its database, if there is one. */
  public void finishAbandoned() {
    leases
        .takeOver()
        .ifPresent(
            lease -> {
              LOG.info(
                  "Finishing an apply by {} that was interrupted", lease.request().caller().name());
              try {
                commit(lease, Map.of());
              } catch (HttpProblem partial) {
                LOG.warn("{}", partial.getMessage());
              }
            });
  }

  /**
   * Waits for a large apply that is under way, so that it does not show half of one. Previews take
   * turns too, or they could hold all of the database's connections.
   */
  synchronized ApplyPreview preview(ApplyRequest request) {
    whenLeaseIsFree(() -> Optional.of(true).filter(it -> !leases.isHeld()));
    ApplyPass pass =
        new ApplyPass(declarationWriter, new ApplyTransactions.Undone(database), request, Map.of());
    DeclarationWriter.Plan plan = pass.plan();
    return pass.read(context -> ApplyPreview.of(context, declarationWriter, plan));
  }

  /**
   * A dry run does all the work and undoes it, so it meets every conflict that a real one would.
   */
  ApplyPass.Result write(
      ApplyRequest request, ApplyPreview preview, Map<ContainerName, ContainerDescription> found) {
    boolean dryRun = request.options().dryRun();
    if (preview.isSmall()) {
      Function<Handle, Optional<ApplyPass.Result>> whole =
          handle ->
              leases.lock(handle)
                  ? Optional.of(
                      new ApplyPass(
                              declarationWriter,
                              new ApplyTransactions.Shared(handle),
                              request,
                              found)
                          .run())
                  : Optional.empty();
      return dryRun
          ? whenLeaseIsFree(() -> database.undone(whole))
          : published(whenLeaseIsFree(() -> database.transaction(whole)));
    }
    ApplyPass trial =
        new ApplyPass(declarationWriter, new ApplyTransactions.Undone(database), request, found);
    DeclarationWriter.Plan plan = trial.plan();
    ApplyPass.Result tried =
        trial.run(plan, dryRun ? plan.names() : preview.samples(), preview.targets());
    return dryRun ? tried : commit(whenLeaseIsFree(() -> leases.take(request)), found);
  }

  private ApplyPass.Result commit(
      ApplyLeases.Lease lease, Map<ContainerName, ContainerDescription> found) {
    ApplyPass.Result result;
    try {
      result =
          new ApplyPass(
                  declarationWriter,
                  new ApplyTransactions.Committed(database, lease),
                  lease.request(),
                  found)
              .run();
    } catch (JdbiException | ApplyLeases.LostException interruption) {
      LOG.warn("An apply was interrupted: {}", Text.shortened(interruption.toString()));
      throw HttpProblem.unavailable(
          "The apply was accepted, and then interrupted. The server will finish it by itself.");
    } catch (InvalidInputException | LocatableException refusal) {
      leases.release(lease);
      throw partial(List.of(String.valueOf(refusal.getMessage())));
    } catch (RuntimeException e) {
      leases.release(lease);
      throw e;
    }
    leases.release(lease);
    published(result);
    if (!result.refusals().isEmpty()) {
      throw partial(result.refusals());
    }
    return result;
  }

  private static HttpProblem partial(List<String> refusals) {
    return HttpProblem.of(
        409,
        "The files were applied only in part, because something was edited meanwhile. Put that right, and apply them again. "
            + refusals.get(0)
            + (refusals.size() > 1 ? " (and " + (refusals.size() - 1) + " more)" : ""));
  }

  private ApplyPass.Result published(ApplyPass.Result result) {
    quietPeriods.finishPublishing();
    outbox.flush();
    return result;
  }

  /** Repeats an attempt that gives nothing while another apply holds the lease. */
  private <T> T whenLeaseIsFree(Supplier<Optional<T>> attempt) {
    Optional<T> result = attempt.get();
    while (result.isEmpty()) {
      finishAbandoned();
      LockSupport.parkNanos(PAUSE.toNanos());
      result = attempt.get();
    }
    return result.get();
  }
}
