package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.containers.ContainerNames;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.QuietPeriodSpec;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.history.AlertCounts;
import io.plimsoll.catalog.operations.SqlGuard;
import io.plimsoll.catalog.operations.SyncRunner;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.input.InvalidInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
      List<ApplyChange> changes,
      AlertCounts.@Nullable Report backtest) {}

  private final Database database;
  private final ApplyWriter writer;
  private final ContainerNames names;
  private final ApplyValidation validation;
  private final SyncRunner syncs;
  private final AlertCounts alerts;
  private final SqlGuard sqlGuard;

  public Apply(
      Database database,
      ApplyWriter writer,
      ContainerNames names,
      ApplyValidation validation,
      SyncRunner syncs,
      AlertCounts alerts,
      SqlGuard sqlGuard) {
    this.sqlGuard = sqlGuard;
    this.database = database;
    this.writer = writer;
    this.names = names;
    this.validation = validation;
    this.syncs = syncs;
    this.alerts = alerts;
  }

  /**
   * No transaction may stay open while a datastore is asked, so the plan is made before that and
   * again after.
   */
  public Report apply(byte[] yaml, Options options, Caller caller) {
    ApplyRequest submission = ApplyRequest.of(yaml, options, caller).resolved(names);
    ApplyPreview preview = writer.preview(submission);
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
      submission = submission.resolved(names);
      preview = writer.preview(submission);
      preview.addedSql().requireAllowed(sqlGuard, caller);
    }
    warnings.addAll(preview.warnings());
    CheckFileSections sections = submission.sections();
    warnings.addAll(database.read(handle -> ApplyWarnings.ofNames(handle, sections.meant())));
    Map<ContainerName, ContainerDescription> found = validation.confirm(preview.targets());
    warnings.addAll(validation.warningsOf(preview.targets()));
    ApplyPass.Result written = writer.write(submission, preview, found);
    warnings.addAll(written.warnings());
    Integer days = options.backtestDays();
    return new Report(
        options.dryRun(),
        warnings,
        written.changes(),
        days == null ? null : alerts.over(days, revisedBy(written, caller)));
  }

  /** Looks at every monitor, since a quiet period can reach containers that no entry names. */
  private List<AlertCounts.Revised> revisedBy(ApplyPass.Result dryRun, Caller caller) {
    Map<ContainerName, Monitor> before = new HashMap<>();
    database
        .read(
            handle -> {
              ContainerRows rows = new ContainerRows(handle);
              return rows.ids().keySet().stream()
                  .map(ContainerName::datastore)
                  .distinct()
                  .filter(datastore -> caller.may(Permission.DRAFT, datastore))
                  .flatMap(datastore -> rows.monitors(datastore).stream())
                  .toList();
            })
        .forEach(it -> before.put(it.container(), it));
    Map<ContainerName, Monitor> after = new HashMap<>(before);
    after.putAll(dryRun.monitors());
    return after.values().stream()
        .sorted(Comparator.comparing(it -> it.container().toString()))
        .map(
            it ->
                new AlertCounts.Revised(
                    before.getOrDefault(it.container(), Monitor.unregistered(it.container())),
                    under(dryRun.quietRules(), it)))
        .filter(it -> !it.before().equals(it.after()))
        .toList();
  }

  private static Monitor under(List<QuietPeriodSpec> rules, Monitor monitor) {
    return new Monitor(
        monitor.container(),
        monitor.revision(),
        monitor.settings(),
        monitor.checks(),
        monitor.draftCheckIds(),
        rules.stream()
            .filter(it -> it.covers(monitor.container()))
            .map(QuietPeriodSpec::period)
            .toList());
  }
}
