package io.plimsoll.catalog.apply.plan;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.StoredContainer;
import io.plimsoll.catalog.declarations.DeclarationRows;
import io.plimsoll.catalog.names.NameRows;
import io.plimsoll.checkfile.CoveringDeclarations;
import io.plimsoll.checkfile.Declaration;
import io.plimsoll.checkfile.DeclarationKind;
import io.plimsoll.checkfile.ListedNames;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.checkfile.yaml.Positioned;
import io.plimsoll.checkfile.yaml.SourcePosition;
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
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Works out what the entries ask of each container, and changes nothing. */
public final class DesiredContainers {
  private final Checks checks;
  private final ApplyOptions options;
  private final Map<Declaration.Key, Declaration> written;
  private final Set<ContainerName> writtenNames;
  private final Map<String, Declaration> patternsBefore;
  private final Map<String, Declaration> ownBefore;
  private final Map<String, Declaration> patterns = new TreeMap<>();
  private final Map<Long, SavedTemplates.Edit> lockedEdits;
  private final List<Declaration> concerned;
  private final List<Declaration> concernedPatterns;
  private final Set<ContainerName> declared = new HashSet<>();
  private final ListedNames listed;
  private long lastId;

  /**
   * Reads the entries of earlier applies.
   *
   * @param written those of the files
   */
  public DesiredContainers(
      Handle handle,
      Checks checks,
      ApplyOptions options,
      List<Declaration> written,
      SavedTemplates saved) {
    this.checks = checks;
    listed = new NameRows(handle).listedNames();
    this.options = options;
    this.written = written.stream().collect(toMap(Declaration::key, it -> it));
    writtenNames = written.stream().map(Declaration::name).collect(toSet());
    this.lockedEdits = saved.lockedEdits();
    DeclarationRows rows = new DeclarationRows(handle);
    TemplateLibrary templates = saved.library();
    patternsBefore = rows.entries(DeclarationKind.PATTERN, templates);
    ownBefore = rows.entries(DeclarationKind.CONTAINER, templates);
    Stream.concat(
            patternsBefore.values().stream()
                .filter(it -> !options.prunes(it.source()) && !writtenNames.contains(it.name())),
            written.stream().filter(Declaration::isPattern))
        .forEach(it -> patterns.put(it.name().toString(), it));
    concerned =
        Stream.of(this.written, patternsBefore, ownBefore)
            .flatMap(entries -> entries.values().stream())
            .filter(it -> writtenNames.contains(it.name()) || options.prunes(it.source()))
            .toList();
    concernedPatterns = concerned.stream().filter(Declaration::isPattern).toList();
  }

  /**
   * The containers that the files cover, or did until now, or reach through a template. They are in
   * the order of locking.
   */
  public List<ContainerName> names(Handle handle) {
    concerned.stream().filter(it -> !it.isPattern()).forEach(it -> declared.add(it.name()));
    newContainers(handle);
    if (options.prune()) {
      declared.addAll(
          new DeclarationRows(handle).containersWithChecksOf(requireNonNull(options.source())));
    }
    Set<ContainerName> touched = new HashSet<>(declared);
    lockedEdits
        .keySet()
        .forEach(
            id ->
                new CheckRows(handle)
                    .madeFrom(id)
                    .forEach(check -> touched.add(check.container())));
    return touched.stream().sorted(comparing(ContainerName::toString)).toList();
  }

  /**
   * The containers that a pattern covers, and that were registered too late for {@link #names} or
   * the last call of this.
   */
  public List<ContainerName> newContainers(Handle handle) {
    if (concernedPatterns.isEmpty()) {
      return List.of();
    }
    List<StoredContainer> found = new ContainerRows(handle).after(lastId);
    lastId = found.stream().mapToLong(StoredContainer::id).max().orElse(lastId);
    return found.stream()
        .filter(
            it ->
                it.settings().query() == null
                    && concernedPatterns.stream()
                        .anyMatch(pattern -> pattern.covers(it.name(), listed)))
        .map(StoredContainer::name)
        .filter(declared::add)
        .toList();
  }

  /** As the container is now, with nothing to keep it so. */
  public DesiredContainer peek(Handle handle, ContainerName name) {
    return targetOf(handle, name, new ContainerRows(handle).find(name).orElse(null));
  }

  /** Locks the container, so that the target holds until the transaction ends. */
  public DesiredContainer lock(Handle handle, ContainerName name) {
    return targetOf(handle, name, new ContainerRows(handle).lock(name).orElse(null));
  }

  private DesiredContainer targetOf(
      Handle handle, ContainerName name, @Nullable StoredContainer existing) {
    List<StoredCheck> stored =
        existing == null
            ? List.of()
            : new CheckRows(handle)
                .all(existing.id()).stream().map(it -> checks.asShown(handle, it)).toList();
    Map<Long, DeclarationRows.Claim> claims =
        existing == null || stored.isEmpty()
            ? Map.of()
            : new DeclarationRows(handle).claims(existing.id());
    Declaration own = written.get(new Declaration.Key(DeclarationKind.CONTAINER, name));
    if (!declared.contains(name)) {
      return new DesiredContainer(
          name,
          existing,
          requireNonNull(existing).settings(),
          null,
          SourcePosition.ELSEWHERE,
          stored,
          steps(stored, claims, new CoveringDeclarations(List.of()), false));
    }
    Declaration earlier = ownBefore.get(name.toString());
    Declaration kept =
        own != null || earlier == null || options.prunes(earlier.source()) ? own : earlier;
    boolean wasComputed = existing != null && existing.settings().query() != null;
    CoveringDeclarations covering =
        CoveringDeclarations.of(
            name,
            listed,
            own == null ? wasComputed : own.settings().get("query") != null,
            patterns.values(),
            kept);
    // A container's own entry is the whole of its settings. A pattern sets only what it mentions.
    Map<String, @Nullable Object> settings = new HashMap<>();
    if (own == null && existing != null) {
      settings.putAll(existing.settings().toFields());
      CoveringDeclarations.of(name, listed, wasComputed, patternsBefore.values(), earlier)
          .settings()
          .keySet()
          .stream()
          .filter(key -> !key.equals("query"))
          .forEach(key -> settings.put(key, null));
    }
    settings.putAll(covering.settings());
    SourcePosition origin =
        covering.entries().stream()
            .map(Declaration::origin)
            .filter(it -> it.document() != null)
            .reduce((wider, narrower) -> narrower)
            .orElse(SourcePosition.ELSEWHERE);
    return new DesiredContainer(
        name,
        existing,
        origin.at(() -> ContainerSettings.from(Fields.of(settings))),
        own,
        origin,
        stored,
        steps(stored, claims, covering, own != null));
  }

  private List<DesiredContainer.Step> steps(
      List<StoredCheck> existing,
      Map<Long, DeclarationRows.Claim> claims,
      CoveringDeclarations covering,
      boolean hasOwnEntry) {
    List<DesiredContainer.Step> steps = new ArrayList<>();
    Set<Long> matched = new HashSet<>();
    covering
        .declarers()
        .forEach(
            (name, entry) -> {
              Positioned<CheckSpec> wanted = requireNonNull(entry.checks().get(name));
              StoredCheck before = match(existing, wanted.value()).orElse(null);
              DeclarationRows.Claim claimed = before == null ? null : claims.get(before.id());
              if (!(entry.isPattern()
                  && claimed != null
                  && overridesPatterns(claimed, hasOwnEntry))) {
                Optional.ofNullable(before).ifPresent(it -> matched.add(it.id()));
                String source =
                    entry.source() != null || claimed == null ? entry.source() : claimed.source();
                steps.add(
                    new DesiredContainer.Step(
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

  private Optional<DesiredContainer.Step> stepOfUndeclared(
      StoredCheck check, DeclarationRows.@Nullable Claim claimed) {
    CheckSpec spec = check.spec();
    if (claimed != null && options.prunes(claimed.source()) && check.learner() == null) {

      return Optional.of(
          new DesiredContainer.Step(
              check, spec.discarded(), SourcePosition.ELSEWHERE, claimed, null));
    }
    return Optional.ofNullable(spec.templateId())
        .map(lockedEdits::get)
        .map(
            edit ->
                new DesiredContainer.Step(
                    check,
                    edit.origin()
                        .at(
                            check.container().toString(),
                            () -> edit.after().replacing(edit.before(), spec)),
                    edit.origin(),
                    claimed,
                    claimed));
  }

  /**
   * The check of that name that is in use, else the newest archived one that can be restored to it.
   */
  public static Optional<StoredCheck> match(List<StoredCheck> existing, CheckSpec spec) {
    return existing.stream()
        .filter(check -> check.spec().name().equals(spec.name()))
        .filter(check -> !check.spec().status().isArchived() || check.canBecome(spec.rule()))
        .max(
            comparing((StoredCheck check) -> !check.spec().status().isArchived())
                .thenComparing(StoredCheck::id));
  }
}
