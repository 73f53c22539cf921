package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.CheckSpec;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.checks.Difference;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.InspectionRows;
import io.plimsoll.catalog.containers.Monitors;
import io.plimsoll.catalog.containers.QuietRule;
import io.plimsoll.catalog.http.Problem;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Description;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.input.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Brings containers and their checks to what their targets say. */
record ContainerChanges(
    Ledger ledger,
    Checks checks,
    Monitors monitors,
    Spelling spelling,
    List<QuietRule> quietRules) {
  /**
   * Returns the new monitor, if anything changed.
   *
   * @param found what the confirming reading saw, if there was one
   */
  Optional<Monitor> reach(Target target, @Nullable Description found) {
    Handle handle = ledger.handle();
    ContainerRows rows = new ContainerRows(handle);
    String datastore = target.name().datastore();
    List<Difference> settings =
        Change.between(target.settingsBefore().toFields(), target.settings().toFields());
    Change own =
        Change.of(
            target.existing() == null
                ? Change.CREATED
                : settings.isEmpty() ? Change.UNCHANGED : Change.UPDATED,
            target.name(),
            null,
            settings);
    ledger.add(own, caller -> caller.require(Permission.OPERATE, datastore));
    if (target.existing() == null && !rows.insertIfAbsent(target.name(), target.settings())) {
      throw Problem.unavailable(
          Text.shortened(target.name().toString())
              + " has just been registered by something else.");
    }
    long id =
        Optional.ofNullable(target.existing())
            .or(() -> rows.find(target.name()))
            .orElseThrow()
            .id();
    if (!settings.isEmpty()) {
      rows.update(id, target.settings());
    }
    Optional.ofNullable(target.entry()).ifPresent(entry -> ledger.declare(entry, spelling));
    if (found != null) {
      new InspectionRows(handle).describe(id, found);
    }
    // So that two checks can trade slots, and a renamed one can take that of its old self.
    target.steps().stream()
        .filter(Target.Step::changes)
        .map(Target.Step::before)
        .filter(Objects::nonNull)
        .forEach(check -> new CheckRows(handle).vacateSlot(check.id()));
    target
        .steps()
        .forEach(
            step ->
                ledger.add(
                    target.at(step.origin(), () -> take(id, target.name(), step)),
                    caller -> caller.require(step.needs(), datastore)));
    if (own.changesAnything() || target.steps().stream().anyMatch(Target.Step::changes)) {
      return Optional.of(
          target.at(target.origin(), () -> monitors.publish(handle, id, quietRules)));
    }
    return Optional.empty();
  }

  private Change take(long containerId, ContainerName container, Target.Step step) {
    StoredCheck before = step.before();
    CheckSpec after = step.after();
    String actor = ledger.caller().name();
    if (before == null) {
      if (!step.changes()) {
        return Change.of(Change.UNCHANGED, container, after.name(), List.of());
      }
      record(checks.insert(ledger.handle(), containerId, after, actor), container, step);
      return Change.of(
          Change.CREATED, container, after.name(), Change.between(Map.of(), spelling.named(after)));
    }
    if (step.changes()) {
      checks.update(ledger.handle(), before, after, actor);
    }
    record(before.id(), container, step);
    return Change.of(
        step.archives() ? Change.ARCHIVED : step.changes() ? Change.UPDATED : Change.UNCHANGED,
        container,
        after.name(),
        step.claim() == null && step.archives()
            ? List.of()
            : Change.between(before.spec().toFields(), after.toFields()));
  }

  /** Naming a check without changing it gives no hold on it to someone who could not change it. */
  private void record(long checkId, ContainerName container, Target.Step step) {
    DeclarationRows.Claim claim = step.claim();
    if (Objects.equals(claim, step.claimed())
        || !ledger.caller().may(step.needs(), container.datastore())) {
      return;
    }
    DeclarationRows rows = new DeclarationRows(ledger.handle());
    if (claim == null) {
      rows.release(checkId);
    } else {
      rows.claim(checkId, claim);
    }
  }
}
