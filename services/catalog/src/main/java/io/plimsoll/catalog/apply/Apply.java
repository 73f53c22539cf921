package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.catalog.history.AlertCounts;
import io.plimsoll.catalog.operations.SqlGuard;
import io.plimsoll.catalog.operations.Syncs;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Description;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.input.InvalidInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Makes the catalog match a set of files, all or nothing. */
public final class Apply {
  /**
   * How to apply.
   *
   * @param source who owns what is applied, such as a repository
   * @param prune whether what the source applied earlier, and the files no longer declare, goes
   * @param backtestDays over how many past days to count alerts, which makes it a dry run
   */
  public record Options(
      boolean dryRun, @Nullable String source, boolean prune, @Nullable Integer backtestDays) {
    public static final Options PLAIN = new Options(false, null, false, null);

    public Options {
      if (prune && source == null) {
        throw new InvalidInputException(
            "prune", "needs a source, since it removes only what the same source applied");
      }
      dryRun = dryRun || backtestDays != null;
    }

    boolean prunes(@Nullable String owner) {
      return prune && Objects.equals(owner, source);
    }
  }

  /** What was done, or would be. */
  public record Report(
      boolean dryRun,
      List<String> warnings,
      List<Change> changes,
      AlertCounts.@Nullable Report backtest) {}

  private record Preview(
      List<Target> targets, List<String> newlyCovered, List<String> warnings, AddedSql addedSql) {}

  private record Written(Ledger ledger, List<AlertCounts.Revised> revised) {}

  private final Outbox outbox;
  private final Transcriber transcriber;
  private final Rehearsal rehearsal;
  private final Syncs syncs;
  private final AlertCounts alerts;
  private final SqlGuard sqlGuard;

  public Apply(
      Outbox outbox,
      Transcriber transcriber,
      Rehearsal rehearsal,
      Syncs syncs,
      AlertCounts alerts,
      SqlGuard sqlGuard) {
    this.sqlGuard = sqlGuard;
    this.outbox = outbox;
    this.transcriber = transcriber;
    this.rehearsal = rehearsal;
    this.syncs = syncs;
    this.alerts = alerts;
  }

  /**
   * No transaction may stay open while a datastore is asked, so the plan is made before that and
   * again after.
   */
  public Report apply(byte[] yaml, Options options, Caller caller) {
    Sections sections = Sections.read(yaml);
    Preview preview = preview(sections, options, caller);
    preview.addedSql().requireAllowed(sqlGuard, caller);
    List<String> warnings = new ArrayList<>();
    for (String datastore : preview.newlyCovered()) {
      if (options.dryRun()) {
        warnings.add(
            "A new pattern makes apply sync "
                + datastore
                + " first. This dry run shows only the containers that are registered already.");
      } else {
        caller.require(Permission.OPERATE, datastore);
        syncs
            .run(datastore)
            .ifPresent(
                reason ->
                    warnings.add(
                        datastore
                            + " could not be synced, so its patterns cover only what is registered: sync it later. "
                            + reason));
      }
    }
    if (!options.dryRun() && !preview.newlyCovered().isEmpty()) {
      preview = preview(sections, options, caller);
      preview.addedSql().requireAllowed(sqlGuard, caller);
    }
    warnings.addAll(preview.warnings());
    Map<ContainerName, Description> found = rehearsal.confirm(preview.targets());
    warnings.addAll(rehearsal.warningsOf(preview.targets()));
    // A dry run does all the work and undoes it, so it meets every conflict that a real one would.
    Written written =
        inTransaction(
            options.dryRun(),
            handle -> write(new Ledger(handle, options, caller), sections, found));
    warnings.addAll(written.ledger().warnings());
    Integer days = options.backtestDays();
    return new Report(
        options.dryRun(),
        warnings,
        written.ledger().changes(),
        days == null ? null : alerts.over(days, written.revised()));
  }

  private Preview preview(Sections sections, Options options, Caller caller) {
    return inTransaction(
        true,
        handle -> {
          Ledger ledger = new Ledger(handle, options, caller);
          Transcriber.Plan plan = transcriber.plan(ledger, sections);
          return new Preview(
              plan.targets(),
              transcriber.newlyCovered(ledger, plan),
              Warnings.ofPatterns(handle, plan.entries(), plan.targets()),
              AddedSql.of(handle, plan));
        });
  }

  private Written write(Ledger ledger, Sections sections, Map<ContainerName, Description> found) {
    Map<ContainerName, Monitor> before = monitorsToBacktest(ledger);
    transcriber.write(ledger, sections, found);
    return new Written(
        ledger,
        monitorsToBacktest(ledger).values().stream()
            .map(
                after ->
                    new AlertCounts.Revised(
                        before.getOrDefault(
                            after.container(), Monitor.unregistered(after.container())),
                        after))
            .filter(it -> !it.before().equals(it.after()))
            .toList());
  }

  /** Every monitor, since a quiet period can reach containers that no entry names. */
  private static Map<ContainerName, Monitor> monitorsToBacktest(Ledger ledger) {
    Map<ContainerName, Monitor> monitors = new LinkedHashMap<>();
    if (ledger.options().backtestDays() != null) {
      ContainerRows rows = new ContainerRows(ledger.handle());
      rows.all().stream()
          .map(it -> it.name().datastore())
          .distinct()
          .filter(datastore -> ledger.caller().may(Permission.DRAFT, datastore))
          .forEach(
              datastore ->
                  rows.monitors(datastore).forEach(it -> monitors.put(it.container(), it)));
    }
    return monitors;
  }

  private <T> T inTransaction(boolean undone, Function<Handle, T> work) {
    return outbox.commitAndSend(
        handle -> {
          handle.savepoint("before_apply");
          T result = work.apply(handle);
          if (undone) {
            handle.rollbackToSavepoint("before_apply");
          }
          return result;
        });
  }
}
