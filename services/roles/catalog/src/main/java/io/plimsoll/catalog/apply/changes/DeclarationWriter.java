package io.plimsoll.catalog.apply.changes;

import static java.util.stream.Collectors.toSet;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.apply.plan.DesiredContainers;
import io.plimsoll.catalog.apply.plan.SavedTemplates;
import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.MonitorPublisher;
import io.plimsoll.catalog.containers.QuietPeriodRows;
import io.plimsoll.catalog.containers.SettingsRules;
import io.plimsoll.catalog.declarations.DeclarationRows;
import io.plimsoll.catalog.names.PatternNames;
import io.plimsoll.catalog.quietperiods.QuietPeriods;
import io.plimsoll.catalog.routes.Routes;
import io.plimsoll.checkfile.CheckFileSections;
import io.plimsoll.checkfile.CompactCheckWriter;
import io.plimsoll.checkfile.Declaration;
import io.plimsoll.checkfile.DeclarationKind;
import io.plimsoll.checkfile.definitions.QuietPeriodSpec;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.checkfile.yaml.Positioned;
import io.plimsoll.checkfile.yaml.SourcePosition;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.KnownDatastores;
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
public final class DeclarationWriter {
  /**
   * What the files ask of the containers. Their templates are saved by now, since checks refer to
   * those by id.
   */
  public record Plan(
      List<Declaration> entries,
      DesiredContainers targets,
      List<ContainerName> names,
      SavedTemplates templates) {}

  private final Checks checks;
  private final MonitorPublisher monitors;
  private final QuietPeriods quietPeriods;
  private final Routes routes;
  private final KnownDatastores datastores;
  private final PatternNames patternNames;

  public DeclarationWriter(
      Checks checks,
      MonitorPublisher monitors,
      QuietPeriods quietPeriods,
      Routes routes,
      KnownDatastores datastores,
      PatternNames patternNames) {
    this.patternNames = patternNames;
    this.checks = checks;
    this.monitors = monitors;
    this.quietPeriods = quietPeriods;
    this.routes = routes;
    this.datastores = datastores;
  }

  /** Only reads. Refuses entries, quiet periods and routes that are written wrongly. */
  public Plan plan(ApplyContext context, CheckFileSections sections, SavedTemplates templates) {
    // Before an edit that does not fit a check can be refused with that check's container.
    templates.lockedEdits().keySet().stream()
        .flatMap(id -> new CheckRows(context.handle()).datastoresUsing(id).stream())
        .forEach(datastore -> context.caller().require(Permission.DRAFT, datastore));
    TemplateLibrary library = templates.library();
    List<Declaration> entries =
        sections
            .items(
                "containers",
                (fields, origin) ->
                    entry(context, sections.withResolvedName(fields), library, origin),
                Declaration::key)
            .values()
            .stream()
            .map(Positioned::value)
            .toList();
    quietPeriodSpecsOf(sections);
    routesOf(sections);
    DesiredContainers targets =
        new DesiredContainers(context.handle(), checks, context.options(), entries, templates);
    List<ContainerName> names = targets.names(context.handle());
    names.forEach(name -> context.caller().require(Permission.DRAFT, name.datastore()));
    return new Plan(entries, targets, names, templates);
  }

  public ContainerChanges containerChanges(ApplyContext context, Plan plan) {
    return new ContainerChanges(
        context,
        checks,
        monitors,
        new CompactCheckWriter(plan.templates().library()),
        new QuietPeriodRows(context.handle()).all());
  }

  public TemplatePruning templatePruning(ApplyContext context) {
    return new TemplatePruning(context, checks);
  }

  public void saveRules(ApplyContext context, CheckFileSections sections) {
    patternNames.publish(context.handle());
    new QuietPeriodAndRouteChanges(context, quietPeriods, routes)
        .save(quietPeriodSpecsOf(sections), routesOf(sections));
  }

  /**
   * The datastores that a pattern of the files names for the first time, and that can be listed.
   */
  public List<String> newlyCovered(ApplyContext context, Plan plan) {
    return plan.entries().stream()
        .filter(
            it -> it.isPattern() && context.isNew(DeclarationKind.PATTERN, it.name().toString()))
        .map(it -> it.name().datastore())
        .filter(it -> datastores.kinds().get(it) != DatastoreKind.PUSH)
        .distinct()
        .toList();
  }

  private Declaration entry(
      ApplyContext context, Fields fields, TemplateLibrary templates, SourcePosition origin) {
    Declaration entry = Declaration.read(fields, templates, context.options().source(), origin);
    context.caller().require(Permission.DRAFT, entry.name().datastore());
    DatastoreKind kind =
        datastores.require(
            fields.required("name").path(), entry.name().datastore(), context.caller()::sees);
    if (entry.isPattern()
        && context.isNew(DeclarationKind.PATTERN, entry.name().toString())
        && new ContainerRows(context.handle()).find(entry.name()).isPresent()) {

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
  public static void savePatterns(ApplyContext context, Plan plan) {
    List<Declaration> entries = plan.entries();
    CompactCheckWriter compactCheckWriter = new CompactCheckWriter(plan.templates().library());
    Map<String, Declaration> before =
        new DeclarationRows(context.handle())
            .entries(DeclarationKind.PATTERN, plan.templates().library());
    for (Declaration entry : entries) {
      if (entry.isPattern()) {
        String name = entry.name().toString();
        context.add(
            ApplyChange.of(
                DeclarationKind.PATTERN,
                name,
                name,
                outline(before.get(name), compactCheckWriter),
                outline(entry, compactCheckWriter)),
            editorOf(name));
        context.declare(entry, compactCheckWriter);
      }
    }
    Set<String> patterns = namesOf(entries, DeclarationKind.PATTERN);
    Set<String> containers = namesOf(entries, DeclarationKind.CONTAINER);
    // A name that is now said only to be literal was never meant as a pattern.
    Stream<String> madeLiteral =
        before.keySet().stream()
            .filter(name -> containers.contains(name) && !patterns.contains(name));
    for (String name :
        Stream.concat(madeLiteral, context.withdrawn(DeclarationKind.PATTERN, patterns).stream())
            .distinct()
            .toList()) {
      context.requireVisible(List.of(name));
      context.add(
          ApplyChange.of(DeclarationKind.PATTERN, name, name, Map.of(), null), editorOf(name));
      context.forget(DeclarationKind.PATTERN, name);
    }
    context.withdrawn(DeclarationKind.CONTAINER, containers).stream()
        .filter(
            name ->
                context
                    .caller()
                    .may(Permission.OPERATE, ContainerName.parse("name", name).datastore()))
        .forEach(name -> context.forget(DeclarationKind.CONTAINER, name));
  }

  private static Set<String> namesOf(List<Declaration> entries, DeclarationKind kind) {
    return entries.stream()
        .filter(it -> it.kind() == kind)
        .map(it -> it.name().toString())
        .collect(toSet());
  }

  /** A pattern with its checks by name, so that a difference says which of them it is in. */
  private static @Nullable Map<String, @Nullable Object> outline(
      @Nullable Declaration pattern, CompactCheckWriter compactCheckWriter) {
    if (pattern == null) {
      return null;
    }
    Map<String, @Nullable Object> fields =
        pattern.with(pattern.settings(), Map.of()).toFields(compactCheckWriter::withTemplateName);
    pattern
        .checks()
        .forEach(
            (name, check) -> {
              Map<String, @Nullable Object> spelled =
                  compactCheckWriter.withTemplateName(check.value());
              spelled.remove("name");
              fields.put("checks." + name, spelled);
            });
    return fields;
  }

  private static Consumer<Caller> editorOf(String pattern) {
    return caller -> caller.requireOnPattern(Permission.OPERATE, pattern);
  }

  private Map<String, Positioned<QuietPeriodSpec>> quietPeriodSpecsOf(CheckFileSections sections) {
    return sections.items(
        "quiet_periods", (fields, origin) -> quietPeriods.read(fields), QuietPeriodSpec::name);
  }

  private Map<String, Positioned<Route>> routesOf(CheckFileSections sections) {
    return sections.items("routes", (fields, origin) -> routes.read(fields), Route::name);
  }
}
