package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.apply.changes.DeclarationWriter;
import io.plimsoll.catalog.apply.plan.DesiredContainer;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.declarations.DeclarationRows;
import io.plimsoll.catalog.names.NameRows;
import io.plimsoll.catalog.operations.SqlGuard;
import io.plimsoll.checkfile.Declaration;
import io.plimsoll.checkfile.DeclarationKind;
import io.plimsoll.checkfile.ListedNames;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.checkfile.yaml.Positioned;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Where an apply would save or run SQL that is not there yet.
 *
 * @param datastores those that would get a filter, a condition or a query
 */
record AddedSql(Set<String> datastores, boolean inTemplates) {

  /** To be called before the plan's patterns are saved. */
  static AddedSql of(Handle handle, DeclarationWriter.Plan plan, List<DesiredContainer> targets) {
    Map<String, Declaration> patterns =
        new DeclarationRows(handle).entries(DeclarationKind.PATTERN, plan.templates().library());
    Set<String> datastores = new TreeSet<>();
    for (Declaration entry : plan.entries()) {
      if (entry.isPattern() && addsSql(entry, patterns.get(entry.name().toString()))) {
        datastores.add(entry.name().datastore());
      }
    }
    ListedNames listed = new NameRows(handle).listedNames();
    for (DesiredContainer target : targets) {
      // A pattern's check is asked about once, as the pattern is saved.
      if (target.settings().addsSqlTo(target.settingsBefore())
          || target.steps().stream()
              .anyMatch(step -> addsSql(step) && !isFromPattern(step, patterns, target, listed))) {
        datastores.add(target.name().datastore());
      }
    }
    return new AddedSql(datastores, plan.templates().addsSql());
  }

  void requireAllowed(SqlGuard guard, Caller caller) {
    guard.require(caller, datastores);
    if (inTemplates) {
      guard.requireForTemplate(caller);
    }
  }

  private static boolean addsSql(Declaration pattern, @Nullable Declaration stored) {
    return pattern.checks().values().stream()
        .map(Positioned::value)
        .anyMatch(check -> check.addsSqlTo(stored == null ? null : checkOf(stored, check.name())));
  }

  private static boolean addsSql(DesiredContainer.Step step) {
    StoredCheck before = step.before();
    return step.changes() && step.after().addsSqlTo(before == null ? null : before.spec());
  }

  private static boolean isFromPattern(
      DesiredContainer.Step step,
      Map<String, Declaration> patterns,
      DesiredContainer target,
      ListedNames listed) {
    return patterns.values().stream()
        .anyMatch(
            it ->
                it.covers(target.name(), listed)
                    && step.after().equals(checkOf(it, step.after().name())));
  }

  private static @Nullable CheckSpec checkOf(Declaration pattern, String name) {
    Positioned<CheckSpec> check = pattern.checks().get(name);
    return check == null ? null : check.value();
  }
}
