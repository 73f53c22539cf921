package io.plimsoll.catalog.apply.changes;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.containers.QuietPeriodRows;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.quietperiods.QuietPeriods;
import io.plimsoll.catalog.routes.Routes;
import io.plimsoll.checkfile.DeclarationKind;
import io.plimsoll.checkfile.definitions.QuietPeriodSpec;
import io.plimsoll.checkfile.yaml.Positioned;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.notices.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Saves the quiet periods and the routes of the files, and prunes those that are gone from them.
 */
record QuietPeriodAndRouteChanges(ApplyContext context, QuietPeriods quietPeriods, Routes routes) {
  void save(
      Map<String, Positioned<QuietPeriodSpec>> quietPeriodSpecs,
      Map<String, Positioned<Route>> declaredRoutes) {
    Handle handle = context.handle();
    List<QuietPeriodSpec> changed = new ArrayList<>();
    for (String name : context.withdrawn(DeclarationKind.QUIET_PERIOD, quietPeriodSpecs.keySet())) {
      context.forget(DeclarationKind.QUIET_PERIOD, name);
      new QuietPeriodRows(handle)
          .all().stream()
              .filter(it -> it.name().equals(name))
              .forEach(
                  rule -> {
                    new QuietPeriodRows(handle).delete(rule.id());
                    changed.addAll(note(rule, null));
                  });
    }
    for (String name : context.withdrawn(DeclarationKind.ROUTE, declaredRoutes.keySet())) {
      context.forget(DeclarationKind.ROUTE, name);
      routes.all(handle).stream()
          .filter(it -> it.route().name().equals(name))
          .forEach(it -> note(routes.delete(handle, it.id()).route(), null));
    }
    quietPeriodSpecs.forEach(
        (name, rule) -> {
          changed.addAll(
              note(
                  rule.origin().at(() -> quietPeriods.save(handle, rule.value())).orElse(null),
                  rule.value()));
          if (context.caller().mayOnPatterns(Permission.OPERATE, rule.value().containers())) {
            context.declare(DeclarationKind.QUIET_PERIOD, name, "");
          }
        });
    quietPeriods.republish(handle, changed);
    declaredRoutes.forEach(
        (name, route) -> {
          note(
              route.origin().at(() -> routes.save(handle, route.value())).orElse(null),
              route.value());
          if (context.caller().maySomewhere(Permission.ADMINISTER)) {
            context.declare(DeclarationKind.ROUTE, name, "");
          }
        });
  }

  /** Returns both sides if they differ. */
  private List<QuietPeriodSpec> note(
      @Nullable QuietPeriodSpec before, @Nullable QuietPeriodSpec after) {
    QuietPeriodSpec rule = requireNonNullElse(after, before);
    requireVisible(
        before == null ? List.of() : before.containers(),
        after == null ? List.of() : after.containers());
    List<QuietPeriodSpec> sides = Stream.of(before, after).filter(Objects::nonNull).toList();
    ApplyChange change =
        ApplyChange.of(
            DeclarationKind.QUIET_PERIOD,
            rule.name(),
            String.join(", ", rule.containers()),
            before == null ? null : before.toFields(),
            after == null ? null : after.toFields());
    context.add(change, caller -> sides.forEach(it -> QuietPeriods.requireEditor(it, caller)));
    return change.changesAnything() ? sides : List.of();
  }

  private void note(@Nullable Route before, @Nullable Route after) {
    Route route = requireNonNullElse(after, before);
    requireVisible(
        before == null ? List.of() : before.containers(),
        after == null ? List.of() : after.containers());
    context.add(
        ApplyChange.of(
            DeclarationKind.ROUTE,
            route.name(),
            String.join(", ", route.containers()),
            before == null ? null : before.toFields(),
            after == null ? null : after.toFields()),
        caller -> {
          if (!caller.maySomewhere(Permission.ADMINISTER)) {
            throw HttpProblem.of(
                403, "Only an admin can change routes, such as " + Text.quoted(route.name()) + ".");
          }
        });
  }

  private void requireVisible(List<String> stored, List<String> written) {
    context.requireVisible(stored.stream().filter(it -> !written.contains(it)).toList());
  }
}
