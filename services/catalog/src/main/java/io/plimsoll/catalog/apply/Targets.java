package io.plimsoll.catalog.apply;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.CheckSpec;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.Container;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.templates.Shelf;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.input.Fields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Works out what the entries ask of each container. It locks those containers, and changes nothing.
 */
final class Targets {
  private final Handle handle;
  private final Checks checks;
  private final Apply.Options options;
  private final Map<Declaration.Key, Declaration> written;
  private final Set<ContainerName> writtenNames;
  private final Map<String, Declaration> patternsBefore;
  private final Map<String, Declaration> ownBefore;
  private final Map<String, Declaration> patterns = new TreeMap<>();
  private final Map<Long, TemplateChanges.Edit> lockedEdits;

  /**
   * Reads the entries of earlier applies.
   *
   * @param written those of the files
   * @param lockedEdits the edits that reach their templates' checks, by template
   */
  Targets(
      Handle handle,
      Checks checks,
      Apply.Options options,
      List<Declaration> written,
      Map<Long, TemplateChanges.Edit> lockedEdits) {
    this.handle = handle;
    this.checks = checks;
    this.options = options;
    this.written = written.stream().collect(toMap(Declaration::key, it -> it));
    writtenNames = written.stream().map(Declaration::name).collect(toSet());
    this.lockedEdits = lockedEdits;
    DeclarationRows rows = new DeclarationRows(handle);
    Shelf templates = Shelf.of(handle);
    patternsBefore = rows.entries(Kind.PATTERN, templates);
    ownBefore = rows.entries(Kind.CONTAINER, templates);
    Stream.concat(
            patternsBefore.values().stream()
                .filter(it -> !options.prunes(it.source()) && !writtenNames.contains(it.name())),
            written.stream().filter(Declaration::isPattern))
        .forEach(it -> patterns.put(it.name().toString(), it));
  }

  /** In name order, which is the order of locking. */
  List<Target> all() {
    Set<ContainerName> declared = declared();
    Set<ContainerName> touched = new TreeSet<>(comparing(ContainerName::toString));
    touched.addAll(declared);
    lockedEdits
        .keySet()
        .forEach(
            id ->
                new CheckRows(handle)
                    .madeFrom(id)
                    .forEach(check -> touched.add(check.container())));
    return touched.stream().map(name -> targetOf(name, declared.contains(name))).toList();
  }

  /** The containers that the files cover, or did until now. */
  private Set<ContainerName> declared() {
    List<Declaration> concerned =
        Stream.of(written, patternsBefore, ownBefore)
            .flatMap(entries -> entries.values().stream())
            .filter(it -> writtenNames.contains(it.name()) || options.prunes(it.source()))
            .toList();
    Set<ContainerName> names =
        concerned.stream()
            .filter(it -> !it.isPattern())
            .map(Declaration::name)
            .collect(toCollection(HashSet::new));
    List<Declaration> wide = concerned.stream().filter(Declaration::isPattern).toList();
    if (!wide.isEmpty()) {
      new ContainerRows(handle)
          .all().stream()
              .filter(
                  it ->
                      !Layers.of(it.name(), it.settings().query() != null, wide, null)
                          .entries()
                          .isEmpty())
              .forEach(it -> names.add(it.name()));
    }
    if (options.prune()) {
      names.addAll(
          new DeclarationRows(handle).containersWithChecksOf(requireNonNull(options.source())));
    }
    return names;
  }

  private Target targetOf(ContainerName name, boolean declared) {
    ContainerRows rows = new ContainerRows(handle);
    Container existing = rows.find(name).flatMap(it -> rows.lock(it.id())).orElse(null);
    Declaration own = written.get(new Declaration.Key(Kind.CONTAINER, name));
    if (!declared) {
      return new Target(
          name,
          existing,
          requireNonNull(existing).settings(),
          null,
          Origin.ELSEWHERE,
          steps(existing, new Layers(List.of()), false));
    }
    Declaration earlier = ownBefore.get(name.toString());
    Declaration kept =
        own != null || earlier == null || options.prunes(earlier.source()) ? own : earlier;
    boolean wasComputed = existing != null && existing.settings().query() != null;
    Layers layers =
        Layers.of(
            name,
            own == null ? wasComputed : own.settings().get("query") != null,
            patterns.values(),
            kept);
    // A container's own entry is the whole of its settings. A pattern sets only what it mentions.
    Map<String, @Nullable Object> settings = new HashMap<>();
    if (own == null && existing != null) {
      settings.putAll(existing.settings().toFields());
      Layers.of(name, wasComputed, patternsBefore.values(), earlier).settings().keySet().stream()
          .filter(key -> !key.equals("query"))
          .forEach(key -> settings.put(key, null));
    }
    settings.putAll(layers.settings());
    Origin origin =
        layers.entries().stream()
            .map(Declaration::origin)
            .filter(it -> it.document() != null)
            .reduce((wider, narrower) -> narrower)
            .orElse(Origin.ELSEWHERE);
    return new Target(
        name,
        existing,
        origin.at(() -> ContainerSettings.from(Fields.of(settings))),
        own,
        origin,
        steps(existing, layers, own != null));
  }

  private List<Target.Step> steps(
      @Nullable Container container, Layers layers, boolean hasOwnEntry) {
    List<StoredCheck> existing =
        container == null
            ? List.of()
            : new CheckRows(handle)
                .all(container.id()).stream().map(it -> checks.asShown(handle, it)).toList();
    Map<Long, DeclarationRows.Claim> claims =
        container == null ? Map.of() : new DeclarationRows(handle).claims(container.id());
    List<Target.Step> steps = new ArrayList<>();
    Set<Long> matched = new HashSet<>();
    layers
        .declarers()
        .forEach(
            (name, entry) -> {
              Placed<CheckSpec> wanted = requireNonNull(entry.checks().get(name));
              StoredCheck before = match(existing, wanted.value()).orElse(null);
              DeclarationRows.Claim claimed = before == null ? null : claims.get(before.id());
              if (!(entry.isPattern()
                  && claimed != null
                  && overridesPatterns(claimed, hasOwnEntry))) {
                Optional.ofNullable(before).ifPresent(it -> matched.add(it.id()));
                String source =
                    entry.source() != null || claimed == null ? entry.source() : claimed.source();
                steps.add(
                    new Target.Step(
                        before,
                        wanted.value(),
                        wanted.origin(),
                        claimed,
                        new DeclarationRows.Claim(entry.isPattern(), source)));
              }
            });
    existing.stream()
        .filter(check -> !matched.contains(check.id()) && !check.spec().status().isArchived())
        .forEach(check -> stepOfUndeclared(check, claims.get(check.id())).ifPresent(steps::add));
    return steps;
  }

  /** A check from the container's own entry stands until the source of that entry takes it back. */
  private boolean overridesPatterns(DeclarationRows.Claim claim, boolean hasOwnEntry) {
    boolean withdrawn =
        hasOwnEntry && (claim.source() == null || claim.source().equals(options.source()));
    return !claim.byPattern() && !withdrawn && !options.prunes(claim.source());
  }

  private Optional<Target.Step> stepOfUndeclared(
      StoredCheck check, DeclarationRows.@Nullable Claim claimed) {
    CheckSpec spec = check.spec();
    if (claimed != null && options.prunes(claimed.source()) && check.learner() == null) {

      return Optional.of(new Target.Step(check, discarded(spec), Origin.ELSEWHERE, claimed, null));
    }
    return Optional.ofNullable(spec.templateId())
        .map(lockedEdits::get)
        .map(
            edit ->
                new Target.Step(
                    check,
                    edit.origin()
                        .at(
                            check.container().toString(),
                            () -> edit.after().replacing(edit.before(), spec)),
                    edit.origin(),
                    claimed,
                    claimed));
  }

  /** The same check, with no template behind it. */
  static CheckSpec unlinked(CheckSpec spec) {
    Map<String, Object> fields = spec.toFields();
    fields.remove("template_id");
    return CheckSpec.from(Fields.of(fields), rule -> spec.name());
  }

  static CheckSpec discarded(CheckSpec spec) {
    return CheckSpec.from(
        Fields.of(spec.toFields()).with("status", CheckStatus.DISCARDED.label()),
        rule -> spec.name());
  }

  /**
   * The check of that name that is in use, else the newest archived one that can be restored to it.
   */
  static Optional<StoredCheck> match(List<StoredCheck> existing, CheckSpec spec) {
    return existing.stream()
        .filter(check -> check.spec().name().equals(spec.name()))
        .filter(check -> !check.spec().status().isArchived() || check.canBecome(spec.rule()))
        .max(
            comparing((StoredCheck check) -> !check.spec().status().isArchived())
                .thenComparing(StoredCheck::id));
  }
}
