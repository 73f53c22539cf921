package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.containers.QuietRows;
import io.plimsoll.catalog.containers.QuietRule;
import io.plimsoll.catalog.http.Problem;
import io.plimsoll.catalog.templates.Shelf;
import io.plimsoll.catalog.templates.Template;
import io.plimsoll.catalog.templates.TemplateRows;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Description;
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
final class Pass {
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
      List<Change> changes,
      List<String> warnings,
      List<String> refusals,
      Map<ContainerName, Monitor> monitors,
      List<QuietRule> quietRules) {}

  private record Ending(List<Template> unused, List<QuietRule> quietRules, int patternChanges) {}

  private final Transcriber transcriber;
  private final Transactions transactions;
  private final Submission submission;
  private final Map<ContainerName, Description> found;
  private final Map<Kind, Map<String, DeclarationRows.Row>> earlier = new EnumMap<>(Kind.class);
  private final List<Change> changes = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private final Map<ContainerName, Monitor> monitors = new HashMap<>();
  private List<Template> undoneTemplates = List.of();

  /** {@code found} is what the confirming readings saw. */
  Pass(
      Transcriber transcriber,
      Transactions transactions,
      Submission submission,
      Map<ContainerName, Description> found) {
    this.transcriber = transcriber;
    this.transactions = transactions;
    this.submission = submission;
    this.found = found;
  }

  /** Saves the templates, and reads the rest of the files. */
  Transcriber.Plan plan() {
    Shelf interrupted =
        transactions instanceof Transactions.Committed it
            ? it.lease().templates()
            : new Shelf(List.of());
    TemplateChanges.Saved templates =
        write(ledger -> TemplateChanges.save(ledger, submission.sections(), interrupted));
    if (transactions instanceof Transactions.Undone) {
      undoneTemplates = templates.changed();
    }
    return read(ledger -> transcriber.plan(ledger, submission.sections(), templates));
  }

  <T> T read(Function<Ledger, T> step) {
    return transactions.read(handle -> step.apply(ledgerOn(handle)));
  }

  Result run() {
    Transcriber.Plan plan = plan();
    return run(plan, plan.names(), List.of());
  }

  /**
   * Writes these of the plan's containers, and all else.
   *
   * @param unwritten all of the plan's targets if the steps are undone, and otherwise none
   */
  Result run(Transcriber.Plan plan, List<ContainerName> names, List<Target> unwritten) {
    int templateChanges = changes.size();
    reach(plan, names);
    // What was registered meanwhile has followed the old patterns.
    List<ContainerName> newcomers;
    do {
      newcomers = transactions.read(plan.targets()::newcomers);
      reach(plan, newcomers);
    } while (newcomers.size() > SLICE);
    int containerChanges = changes.size();
    Ending ending = write(ledger -> end(ledger, plan, unwritten));
    // The report has the patterns before their containers.
    Collections.rotate(
        changes.subList(templateChanges, containerChanges + ending.patternChanges()),
        ending.patternChanges());
    reach(plan, transactions.read(plan.targets()::newcomers));
    if (!(transactions instanceof Transactions.Undone)) {
      ending.unused().forEach(this::delete);
    }
    return new Result(changes, warnings, refusals, monitors, ending.quietRules());
  }

  private Ending end(Ledger ledger, Transcriber.Plan plan, List<Target> unwritten) {
    Transcriber.savePatterns(ledger, plan);
    int patternChanges = ledger.changes().size();
    List<Template> unused =
        transcriber.templatePruning(ledger).choose(plan.templates().names(), unwritten);
    transcriber.saveRules(ledger, submission.sections());
    return new Ending(unused, new QuietRows(ledger.handle()).all(), patternChanges);
  }

  private void delete(Template template) {
    boolean gone;
    do {
      gone = write(ledger -> transcriber.templatePruning(ledger).delete(template, SLICE));
    } while (!gone);
  }

  /** Once steps commit there is no way back, so a container that refuses is passed over. */
  private void reach(Transcriber.Plan plan, List<ContainerName> names) {
    int next = 0;
    int singlyUntil = 0;
    while (next < names.size()) {
      List<ContainerName> rest = names.subList(next, next < singlyUntil ? next + 1 : names.size());
      try {
        next += write(ledger -> reachSlice(ledger, plan, rest));
      } catch (InvalidInputException | Problem refusal) {
        if (!(transactions instanceof Transactions.Committed)) {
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
  private int reachSlice(Ledger ledger, Transcriber.Plan plan, List<ContainerName> names) {
    ContainerChanges containers = transcriber.containerChanges(ledger, plan);
    int taken = 0;
    while (taken < names.size() && ledger.changes().size() < SLICE) {
      ContainerName name = names.get(taken++);
      containers
          .reach(plan.targets().lock(ledger.handle(), name), found.get(name))
          .filter(monitor -> submission.options().backtestDays() != null)
          .ifPresent(monitor -> monitors.put(name, monitor));
    }
    return taken;
  }

  private <T> T write(Function<Ledger, T> step) {
    record Written<V>(Ledger ledger, V value) {}
    Written<T> written =
        transactions.write(
            handle -> {
              undoneTemplates.forEach(new TemplateRows(handle)::put);
              Ledger ledger = ledgerOn(handle);
              return new Written<>(ledger, step.apply(ledger));
            });
    changes.addAll(written.ledger().changes());
    warnings.addAll(written.ledger().warnings());
    return written.value();
  }

  private Ledger ledgerOn(Handle handle) {
    return new Ledger(handle, submission.options(), submission.caller(), earlier);
  }
}
