package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.apply.changes.ApplyChange;
import io.plimsoll.catalog.apply.changes.ApplyContext;
import io.plimsoll.catalog.apply.changes.ContainerChanges;
import io.plimsoll.catalog.apply.changes.DeclarationWriter;
import io.plimsoll.catalog.apply.changes.TemplateChanges;
import io.plimsoll.catalog.apply.plan.DesiredContainer;
import io.plimsoll.catalog.apply.plan.SavedTemplates;
import io.plimsoll.catalog.containers.QuietPeriodRows;
import io.plimsoll.catalog.declarations.DeclarationRows;
import io.plimsoll.catalog.templates.TemplateRows;
import io.plimsoll.checkfile.DeclarationKind;
import io.plimsoll.checkfile.definitions.QuietPeriodSpec;
import io.plimsoll.checkfile.definitions.Template;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.checkfile.yaml.LocatableException;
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
   * @param quietPeriodSpecs all that there are after it
   */
  record Result(
      List<ApplyChange> changes,
      List<String> warnings,
      List<String> refusals,
      Map<ContainerName, Monitor> monitors,
      List<QuietPeriodSpec> quietPeriodSpecs) {}

  private record LastStep(
      List<Template> unused, List<QuietPeriodSpec> quietPeriodSpecs, int patternChanges) {}

  private final DeclarationWriter declarationWriter;
  private final ApplyTransactions transactions;
  private final ApplyRequest request;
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
      ApplyRequest request,
      Map<ContainerName, ContainerDescription> found) {
    this.declarationWriter = declarationWriter;
    this.transactions = transactions;
    this.request = request;
    this.found = found;
  }

  /** Saves the templates, and reads the rest of the files. */
  DeclarationWriter.Plan plan() {
    TemplateLibrary interrupted =
        transactions instanceof ApplyTransactions.Committed it
            ? it.lease().templates()
            : TemplateLibrary.BUILT_IN;
    SavedTemplates templates =
        write(context -> TemplateChanges.save(context, request.sections(), interrupted));
    if (transactions instanceof ApplyTransactions.Undone) {
      undoneTemplates = templates.changed();
    }
    return read(context -> declarationWriter.plan(context, request.sections(), templates));
  }

  <T> T read(Function<ApplyContext, T> step) {
    return transactions.read(handle -> step.apply(contextOn(handle)));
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
    writeContainers(plan, names);
    // What was registered meanwhile has followed the old patterns.
    List<ContainerName> newContainers;
    do {
      newContainers = transactions.read(plan.targets()::newContainers);
      writeContainers(plan, newContainers);
    } while (newContainers.size() > SLICE);
    int containerChanges = changes.size();
    LastStep lastStep = write(context -> end(context, plan, unwritten));
    // The report has the patterns before their containers.
    Collections.rotate(
        changes.subList(templateChanges, containerChanges + lastStep.patternChanges()),
        lastStep.patternChanges());
    writeContainers(plan, transactions.read(plan.targets()::newContainers));
    if (!(transactions instanceof ApplyTransactions.Undone)) {
      lastStep.unused().forEach(this::delete);
    }
    return new Result(changes, warnings, refusals, monitors, lastStep.quietPeriodSpecs());
  }

  private LastStep end(
      ApplyContext context, DeclarationWriter.Plan plan, List<DesiredContainer> unwritten) {
    DeclarationWriter.savePatterns(context, plan);
    int patternChanges = context.changes().size();
    List<Template> unused =
        declarationWriter.templatePruning(context).choose(plan.templates().names(), unwritten);
    declarationWriter.saveRules(context, request.sections());
    return new LastStep(unused, new QuietPeriodRows(context.handle()).all(), patternChanges);
  }

  private void delete(Template template) {
    boolean gone;
    do {
      gone = write(context -> declarationWriter.templatePruning(context).delete(template, SLICE));
    } while (!gone);
  }

  /** Once steps commit there is no way back, so a container that refuses is passed over. */
  private void writeContainers(DeclarationWriter.Plan plan, List<ContainerName> names) {
    int next = 0;
    int singlyUntil = 0;
    while (next < names.size()) {
      List<ContainerName> rest = names.subList(next, next < singlyUntil ? next + 1 : names.size());
      try {
        next += write(context -> writeSlice(context, plan, rest));
      } catch (InvalidInputException | LocatableException refusal) {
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
  private int writeSlice(
      ApplyContext context, DeclarationWriter.Plan plan, List<ContainerName> names) {
    ContainerChanges containers = declarationWriter.containerChanges(context, plan);
    int taken = 0;
    while (taken < names.size() && context.changes().size() < SLICE) {
      ContainerName name = names.get(taken++);
      containers
          .write(plan.targets().lock(context.handle(), name), found.get(name))
          .filter(monitor -> request.options().backtestDays() != null)
          .ifPresent(monitor -> monitors.put(name, monitor));
    }
    return taken;
  }

  private <T> T write(Function<ApplyContext, T> step) {
    record Written<V>(ApplyContext context, V value) {}
    Written<T> written =
        transactions.write(
            handle -> {
              undoneTemplates.forEach(new TemplateRows(handle)::put);
              ApplyContext context = contextOn(handle);
              return new Written<>(context, step.apply(context));
            });
    changes.addAll(written.context().changes());
    warnings.addAll(written.context().warnings());
    return written.value();
  }

  private ApplyContext contextOn(Handle handle) {
    return new ApplyContext(handle, request.options(), request.caller(), earlier);
  }
}
