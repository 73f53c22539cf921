package io.plimsoll.catalog.apply.changes;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.apply.plan.DesiredContainer;
import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.checks.FieldChange;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.InspectionRows;
import io.plimsoll.catalog.containers.MonitorPublisher;
import io.plimsoll.catalog.declarations.DeclarationRows;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.checkfile.CompactCheckWriter;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.checkfile.definitions.QuietPeriodSpec;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.input.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Brings containers and their checks to what their targets say. */
public record ContainerChanges(
    ApplyContext context,
    Checks checks,
    MonitorPublisher monitors,
    CompactCheckWriter spelling,
    List<QuietPeriodSpec> quietPeriodSpecs) {
  /**
   * Returns the new monitor, if anything changed.
   *
   * @param found what the confirming reading saw, if there was one
   */
  public Optional<Monitor> write(DesiredContainer target, @Nullable ContainerDescription found) {
    Handle handle = context.handle();
    ContainerRows rows = new ContainerRows(handle);
    String datastore = target.name().datastore();
    List<FieldChange> settings =
        ApplyChange.between(target.settingsBefore().toFields(), target.settings().toFields());
    ApplyChange own =
        ApplyChange.of(
            target.existing() == null
                ? ApplyChange.CREATED
                : settings.isEmpty() ? ApplyChange.UNCHANGED : ApplyChange.UPDATED,
            target.name(),
            null,
            settings);
    context.add(own, caller -> caller.require(Permission.OPERATE, datastore));
    if (target.existing() == null && !rows.insertIfAbsent(target.name(), target.settings())) {
      throw HttpProblem.unavailable(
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
    Optional.ofNullable(target.entry()).ifPresent(entry -> context.declare(entry, spelling));
    if (found != null) {
      new InspectionRows(handle).describe(id, found);
    }
    // So that two checks can trade slots, and a renamed one can take that of its old self.
    target.steps().stream()
        .filter(DesiredContainer.Step::changes)
        .map(DesiredContainer.Step::before)
        .filter(Objects::nonNull)
        .forEach(check -> new CheckRows(handle).vacateSlot(check.id()));
    target
        .steps()
        .forEach(
            step ->
                context.add(
                    target.at(step.origin(), () -> take(id, target.name(), step)),
                    caller -> caller.require(step.needs(), datastore)));
    if (own.changesAnything() || target.steps().stream().anyMatch(DesiredContainer.Step::changes)) {
      return Optional.of(
          target.at(target.origin(), () -> monitors.publish(handle, id, quietPeriodSpecs)));
    }
    return Optional.empty();
  }

  private ApplyChange take(long containerId, ContainerName container, DesiredContainer.Step step) {
    StoredCheck before = step.before();
    CheckSpec after = step.after();
    String actor = context.caller().name();
    if (before == null) {
      if (!step.changes()) {
        return ApplyChange.of(ApplyChange.UNCHANGED, container, after.name(), List.of());
      }
      record(checks.insert(context.handle(), containerId, after, actor), container, step);
      return ApplyChange.of(
          ApplyChange.CREATED,
          container,
          after.name(),
          ApplyChange.between(Map.of(), spelling.withTemplateName(after)));
    }
    if (step.changes()) {
      checks.update(context.handle(), before, after, actor);
    }
    record(before.id(), container, step);
    return ApplyChange.of(
        step.archives()
            ? ApplyChange.ARCHIVED
            : step.changes() ? ApplyChange.UPDATED : ApplyChange.UNCHANGED,
        container,
        after.name(),
        step.claim() == null && step.archives()
            ? List.of()
            : ApplyChange.between(before.spec().toFields(), after.toFields()));
  }

  /** Naming a check without changing it gives no hold on it to someone who could not change it. */
  private void record(long checkId, ContainerName container, DesiredContainer.Step step) {
    DeclarationRows.Claim claim = step.claim();
    if (Objects.equals(claim, step.claimed())
        || !context.caller().may(step.needs(), container.datastore())) {
      return;
    }
    DeclarationRows rows = new DeclarationRows(context.handle());
    if (claim == null) {
      rows.release(checkId);
    } else {
      rows.claim(checkId, claim);
    }
  }
}
