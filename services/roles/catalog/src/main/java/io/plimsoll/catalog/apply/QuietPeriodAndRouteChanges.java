package io.plimsoll.catalog.apply;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.containers.QuietPeriodSpec;
import io.plimsoll.catalog.containers.QuietRows;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.quiet.QuietPeriods;
import io.plimsoll.catalog.routes.Routes;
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
record QuietPeriodAndRouteChanges(ApplyContext ledger, QuietPeriods quietPeriods, Routes routes) {
  void save(
      Map<String, Positioned<QuietPeriodSpec>> quietRules,
      Map<String, Positioned<Route>> declaredRoutes) {
    Handle handle = ledger.handle();
    List<QuietPeriodSpec> changed = new ArrayList<>();
    for (String name : ledger.withdrawn(DeclarationKind.QUIET_PERIOD, quietRules.keySet())) {
      ledger.forget(DeclarationKind.QUIET_PERIOD, name);
      new QuietRows(handle)
          .all().stream()
              .filter(it -> it.name().equals(name))
              .forEach(
                  rule -> {
                    new QuietRows(handle).delete(rule.id());
                    changed.addAll(note(rule, null));
                  });
    }
    for (String name : ledger.withdrawn(DeclarationKind.ROUTE, declaredRoutes.keySet())) {
      ledger.forget(DeclarationKind.ROUTE, name);
      routes.all(handle).stream()
          .filter(it -> it.route().name().equals(name))
          .forEach(it -> note(routes.delete(handle, it.id()).route(), null));
    }
    quietRules.forEach(
        (name, rule) -> {
          changed.addAll(
              note(
                  rule.origin().at(() -> quietPeriods.save(handle, rule.value())).orElse(null),
                  rule.value()));
          if (ledger.caller().mayOnPatterns(Permission.OPERATE, rule.value().containers())) {
            ledger.declare(DeclarationKind.QUIET_PERIOD, name, "");
          }
        });
    quietPeriods.republish(handle, changed);
    declaredRoutes.forEach(
        (name, route) -> {
          note(
              route.origin().at(() -> routes.save(handle, route.value())).orElse(null),
              route.value());
          if (ledger.caller().maySomewhere(Permission.ADMINISTER)) {
            ledger.declare(DeclarationKind.ROUTE, name, "");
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
    ledger.add(change, caller -> sides.forEach(it -> QuietPeriods.requireEditor(it, caller)));
    return change.changesAnything() ? sides : List.of();
  }

  private void note(@Nullable Route before, @Nullable Route after) {
    Route route = requireNonNullElse(after, before);
    requireVisible(
        before == null ? List.of() : before.containers(),
        after == null ? List.of() : after.containers());
    ledger.add(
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
    ledger.requireVisible(stored.stream().filter(it -> !written.contains(it)).toList());
  }
}
