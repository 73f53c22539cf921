package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.containers.QuietPeriodSpec;
import io.plimsoll.catalog.containers.QuietRows;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.templates.Template;
import io.plimsoll.catalog.templates.TemplateLibrary;
import io.plimsoll.catalog.templates.TemplateRows;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.input.InvalidInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/**
 * Goes through an apply once, in steps of bounded size: the templates, the containers a slice at a
 * time, and last the patterns and rules. Until that last step the stored patterns are the old ones,
 * so a pass that was cut short can be repeated.
 */
final class ApplyPass {
  /** About how many containers and checks one step writes. */
  static final int SLICE = 100;

  /**
   * What a pass did.
   *
   * @param refusals why containers were left as they were
   * @param monitors those that it changed, if it is a backtest
   * @param quietRules all that there are after it
   */
  record Result(
      List<ApplyChange> changes,
      List<String> warnings,
      List<String> refusals,
      Map<ContainerName, Monitor> monitors,
      List<QuietPeriodSpec> quietRules) {}

  private record Ending(
      List<Template> unused, List<QuietPeriodSpec> quietRules, int patternChanges) {}

  private final DeclarationWriter declarationWriter;
  private final ApplyTransactions transactions;
  private final ApplyRequest submission;
  private final Map<ContainerName, ContainerDescription> found;
  private final Map<DeclarationKind, Map<String, DeclarationRows.Row>> earlier =
      new EnumMap<>(DeclarationKind.class);
  private final List<ApplyChange> changes = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private final Map<ContainerName, Monitor> monitors = new HashMap<>();
  private List<Template> undoneTemplates = List.of();

  /** {@code found} is what the confirming readings saw. */
  ApplyPass(
      DeclarationWriter declarationWriter,
      ApplyTransactions transactions,
      ApplyRequest submission,
      Map<ContainerName, ContainerDescription> found) {
    this.declarationWriter = declarationWriter;
    this.transactions = transactions;
    this.submission = submission;
    this.found = found;
  }

  /** Saves the templates, and reads the rest of the files. */
  DeclarationWriter.Plan plan() {
    TemplateLibrary interrupted =
        transactions instanceof ApplyTransactions.Committed it
            ? it.lease().templates()
            : new TemplateLibrary(List.of());
    TemplateChanges.Saved templates =
        write(context -> TemplateChanges.save(context, submission.sections(), interrupted));
    if (transactions instanceof ApplyTransactions.Undone) {
      undoneTemplates = templates.changed();
    }
    return read(context -> declarationWriter.plan(context, submission.sections(), templates));
  }

  <T> T read(Function<ApplyContext, T> step) {
    return transactions.read(handle -> step.apply(ledgerOn(handle)));
  }

  Result run() {
    DeclarationWriter.Plan plan = plan();
    return run(plan, plan.names(), List.of());
  }

  /**
   * Writes these of the plan's containers, and all else.
   *
   * @param unwritten all of the plan's targets if the steps are undone, and otherwise none
   */
  Result run(
      DeclarationWriter.Plan plan, List<ContainerName> names, List<DesiredContainer> unwritten) {
    int templateChanges = changes.size();
    reach(plan, names);
    // What was registered meanwhile has followed the old patterns.
    List<ContainerName> newcomers;
    do {
      newcomers = transactions.read(plan.targets()::newcomers);
      reach(plan, newcomers);
    } while (newcomers.size() > SLICE);
    int containerChanges = changes.size();
    Ending ending = write(context -> end(context, plan, unwritten));
    // The report has the patterns before their containers.
    Collections.rotate(
        changes.subList(templateChanges, containerChanges + ending.patternChanges()),
        ending.patternChanges());
    reach(plan, transactions.read(plan.targets()::newcomers));
    if (!(transactions instanceof ApplyTransactions.Undone)) {
      ending.unused().forEach(this::delete);
    }
    return new Result(changes, warnings, refusals, monitors, ending.quietRules());
  }

  private Ending end(
      ApplyContext context, DeclarationWriter.Plan plan, List<DesiredContainer> unwritten) {
    DeclarationWriter.savePatterns(context, plan);
    int patternChanges = context.changes().size();
    List<Template> unused =
        declarationWriter.templatePruning(context).choose(plan.templates().names(), unwritten);
    declarationWriter.saveRules(context, submission.sections());
    return new Ending(unused, new QuietRows(context.handle()).all(), patternChanges);
  }

  private void delete(Template template) {
    boolean gone;
    do {
      gone = write(context -> declarationWriter.templatePruning(context).delete(template, SLICE));
    } while (!gone);
  }

  /** Once steps commit there is no way back, so a container that refuses is passed over. */
  private void reach(DeclarationWriter.Plan plan, List<ContainerName> names) {
    int next = 0;
    int singlyUntil = 0;
    while (next < names.size()) {
      List<ContainerName> rest = names.subList(next, next < singlyUntil ? next + 1 : names.size());
      try {
        next += write(context -> reachSlice(context, plan, rest));
      } catch (InvalidInputException | HttpProblem refusal) {
        if (!(transactions instanceof ApplyTransactions.Committed)) {
          throw refusal;
        }
        if (next < singlyUntil) {
          refusals.add(String.valueOf(refusal.getMessage()));
          next++;
        } else {
          singlyUntil = next + SLICE;
        }
      }
    }
  }

  /** Returns how many of the containers it took. */
  private int reachSlice(
      ApplyContext context, DeclarationWriter.Plan plan, List<ContainerName> names) {
    ContainerChanges containers = declarationWriter.containerChanges(context, plan);
    int taken = 0;
    while (taken < names.size() && context.changes().size() < SLICE) {
      ContainerName name = names.get(taken++);
      containers
          .reach(plan.targets().lock(context.handle(), name), found.get(name))
          .filter(monitor -> submission.options().backtestDays() != null)
          .ifPresent(monitor -> monitors.put(name, monitor));
    }
    return taken;
  }

  private <T> T write(Function<ApplyContext, T> step) {
    record Written<V>(ApplyContext ledger, V value) {}
    Written<T> written =
        transactions.write(
            handle -> {
              undoneTemplates.forEach(new TemplateRows(handle)::put);
              ApplyContext context = ledgerOn(handle);
              return new Written<>(context, step.apply(context));
            });
    changes.addAll(written.ledger().changes());
    warnings.addAll(written.ledger().warnings());
    return written.value();
  }

  private ApplyContext ledgerOn(Handle handle) {
    return new ApplyContext(handle, submission.options(), submission.caller(), earlier);
  }
}
