package io.plimsoll.catalog.apply;

import static java.util.stream.Collectors.toSet;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.Monitors;
import io.plimsoll.catalog.containers.PatternNames;
import io.plimsoll.catalog.containers.QuietRows;
import io.plimsoll.catalog.containers.QuietRule;
import io.plimsoll.catalog.containers.SettingsRules;
import io.plimsoll.catalog.quiet.QuietPeriods;
import io.plimsoll.catalog.routes.Routes;
import io.plimsoll.catalog.templates.Shelf;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.Datastores;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.notices.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes what the files say into the catalog, a step at a time. */
public final class Transcriber {
  /**
   * What the files ask of the containers. Their templates are saved by now, since checks refer to
   * those by id.
   */
  record Plan(
      List<Declaration> entries,
      Targets targets,
      List<ContainerName> names,
      TemplateChanges.Saved templates) {}

  private final Checks checks;
  private final Monitors monitors;
  private final QuietPeriods quietPeriods;
  private final Routes routes;
  private final Datastores datastores;
  private final PatternNames patternNames;

  public Transcriber(
      Checks checks,
      Monitors monitors,
      QuietPeriods quietPeriods,
      Routes routes,
      Datastores datastores,
      PatternNames patternNames) {
    this.patternNames = patternNames;
    this.checks = checks;
    this.monitors = monitors;
    this.quietPeriods = quietPeriods;
    this.routes = routes;
    this.datastores = datastores;
  }

  /** Only reads. Refuses entries, quiet periods and routes that are written wrongly. */
  Plan plan(Ledger ledger, Sections sections, TemplateChanges.Saved templates) {
    // Before an edit that does not fit a check can be refused with that check's container.
    templates.lockedEdits().keySet().stream()
        .flatMap(id -> new CheckRows(ledger.handle()).datastoresUsing(id).stream())
        .forEach(datastore -> ledger.caller().require(Permission.DRAFT, datastore));
    Shelf shelf = templates.shelf();
    List<Declaration> entries =
        sections
            .items(
                "containers",
                (fields, origin) -> entry(ledger, sections.respelled(fields), shelf, origin),
                Declaration::key)
            .values()
            .stream()
            .map(Placed::value)
            .toList();
    quietRulesOf(sections);
    routesOf(sections);
    Targets targets = new Targets(ledger.handle(), checks, ledger.options(), entries, templates);
    List<ContainerName> names = targets.names(ledger.handle());
    names.forEach(name -> ledger.caller().require(Permission.DRAFT, name.datastore()));
    return new Plan(entries, targets, names, templates);
  }

  ContainerChanges containerChanges(Ledger ledger, Plan plan) {
    return new ContainerChanges(
        ledger,
        checks,
        monitors,
        new Spelling(plan.templates().shelf()),
        new QuietRows(ledger.handle()).all());
  }

  TemplatePruning templatePruning(Ledger ledger) {
    return new TemplatePruning(ledger, checks);
  }

  void saveRules(Ledger ledger, Sections sections) {
    patternNames.publish(ledger.handle());
    new RuleChanges(ledger, quietPeriods, routes).save(quietRulesOf(sections), routesOf(sections));
  }

  /**
   * The datastores that a pattern of the files names for the first time, and that can be listed.
   */
  List<String> newlyCovered(Ledger ledger, Plan plan) {
    return plan.entries().stream()
        .filter(it -> it.isPattern() && ledger.isNew(Kind.PATTERN, it.name().toString()))
        .map(it -> it.name().datastore())
        .filter(it -> datastores.kinds().get(it) != DatastoreKind.PUSH)
        .distinct()
        .toList();
  }

  private Declaration entry(Ledger ledger, Fields fields, Shelf templates, Origin origin) {
    Declaration entry = Declaration.read(fields, templates, ledger.options().source(), origin);
    ledger.caller().require(Permission.DRAFT, entry.name().datastore());
    DatastoreKind kind =
        datastores.require(
            fields.required("name").path(), entry.name().datastore(), ledger.caller()::sees);
    if (entry.isPattern()
        && ledger.isNew(Kind.PATTERN, entry.name().toString())
        && new ContainerRows(ledger.handle()).find(entry.name()).isPresent()) {

      throw fields.invalid(
          "name",
          "is both a pattern and the name of one container: add literal: true to mean that container, or double a star to mean the pattern");
    }
    Map<String, @Nullable Object> settings = new HashMap<>(entry.settings());
    settings.keySet().removeIf(key -> key.startsWith("ai_"));
    SettingsRules.checked(ContainerSettings.from(Fields.of(settings)), kind, fields);
    return entry;
  }

  /** Saves the patterns, and forgets the entries that are pruned. */
  static void savePatterns(Ledger ledger, Plan plan) {
    List<Declaration> entries = plan.entries();
    Spelling spelling = new Spelling(plan.templates().shelf());
    Map<String, Declaration> before =
        new DeclarationRows(ledger.handle()).entries(Kind.PATTERN, plan.templates().shelf());
    for (Declaration entry : entries) {
      if (entry.isPattern()) {
        String name = entry.name().toString();
        ledger.add(
            Change.of(
                Kind.PATTERN,
                name,
                name,
                outline(before.get(name), spelling),
                outline(entry, spelling)),
            editorOf(name));
        ledger.declare(entry, spelling);
      }
    }
    Set<String> patterns = namesOf(entries, Kind.PATTERN);
    Set<String> containers = namesOf(entries, Kind.CONTAINER);
    // A name that is now said only to be literal was never meant as a pattern.
    Stream<String> madeLiteral =
        before.keySet().stream()
            .filter(name -> containers.contains(name) && !patterns.contains(name));
    for (String name :
        Stream.concat(madeLiteral, ledger.withdrawn(Kind.PATTERN, patterns).stream())
            .distinct()
            .toList()) {
      ledger.requireVisible(List.of(name));
      ledger.add(Change.of(Kind.PATTERN, name, name, Map.of(), null), editorOf(name));
      ledger.forget(Kind.PATTERN, name);
    }
    ledger.withdrawn(Kind.CONTAINER, containers).stream()
        .filter(
            name ->
                ledger
                    .caller()
                    .may(Permission.OPERATE, ContainerName.parse("name", name).datastore()))
        .forEach(name -> ledger.forget(Kind.CONTAINER, name));
  }

  private static Set<String> namesOf(List<Declaration> entries, Kind kind) {
    return entries.stream()
        .filter(it -> it.kind() == kind)
        .map(it -> it.name().toString())
        .collect(toSet());
  }

  /** A pattern with its checks by name, so that a difference says which of them it is in. */
  private static @Nullable Map<String, @Nullable Object> outline(
      @Nullable Declaration pattern, Spelling spelling) {
    if (pattern == null) {
      return null;
    }
    Map<String, @Nullable Object> fields =
        pattern.with(pattern.settings(), Map.of()).toFields(spelling::named);
    pattern
        .checks()
        .forEach(
            (name, check) -> {
              Map<String, @Nullable Object> spelled = spelling.named(check.value());
              spelled.remove("name");
              fields.put("checks." + name, spelled);
            });
    return fields;
  }

  private static Consumer<Caller> editorOf(String pattern) {
    return caller -> caller.requireOnPattern(Permission.OPERATE, pattern);
  }

  private Map<String, Placed<QuietRule>> quietRulesOf(Sections sections) {
    return sections.items(
        "quiet_periods", (fields, origin) -> quietPeriods.read(fields), QuietRule::name);
  }

  private Map<String, Placed<Route>> routesOf(Sections sections) {
    return sections.items("routes", (fields, origin) -> routes.read(fields), Route::name);
  }
}
