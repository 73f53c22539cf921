package io.plimsoll.core.containers;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides which container a name stands for. The catalog and the measurer both decide by it.
 *
 * @param candidates the containers that {@link NameRules#mayReadSame may read the same table}, and
 *     the one of that very name
 * @param patterned whether a pattern may cover a new container of the datastore
 */
public record NameResolution(
    NameRules rules, String name, List<Candidate> candidates, boolean patterned) {

  /**
   * A container that exists.
   *
   * @param checked whether it has an Active check
   * @param computed whether it is a SELECT, whose name is no table's
   */
  public record Candidate(String name, boolean checked, boolean computed) {}

  /** The feed that gets the loads of a dated file, unless that file is a container itself. */
  public Optional<String> feed() {
    String path = rules.normalized(name);
    return rules.kind() == DatastoreKind.FILES && !isRegistered() && tables().findAny().isEmpty()
        ? DatedPath.feedOf(TableParts.tableOf(path, /* isFile= */ false))
        : Optional.empty();
  }

  /** What the datastore must be asked before {@link #container} can tell. Usually nothing. */
  public List<String> namesToLookUp() {
    Optional<Candidate> exact = exact();
    List<Candidate> others =
        tables().filter(it -> !it.name().equals(name)).sorted(preferred(name)).toList();
    if (rules.kind() == DatastoreKind.FILES
        && others.stream()
            .allMatch(it -> rules.normalized(it.name()).equals(rules.normalized(name)))) {
      return List.of();
    }
    boolean needed =
        exact.isPresent()
            ? !exact.get().checked()
                && !exact.get().computed()
                && others.stream().anyMatch(Candidate::checked)
            : !others.isEmpty()
                || rules.isSqlSyntax(name)
                || (patterned && rules.kind() == DatastoreKind.DATABASE);
    return needed
        ? Stream.concat(Stream.of(name), others.stream().map(Candidate::name))
            .limit(NameLookup.MAX_NAMES)
            .toList()
        : List.of();
  }

  /**
   * The container that reads the name's table, or the name of a new one. Of several, one with
   * Active checks comes first.
   *
   * @param known the table that each name reads, as far as the datastore has said
   */
  public String container(Map<String, String> known) {
    if (exact().filter(it -> it.checked() || it.computed()).isPresent()) {
      return name;
    }
    String table = tableOf(name, known);
    boolean taken = candidates.stream().anyMatch(it -> it.computed() && it.name().equals(table));
    return tables()
        .filter(it -> tableOf(it.name(), known).equals(table))
        .min(preferred(table))
        .map(Candidate::name)
        .orElse(taken ? name : table);
  }

  /**
   * The same for a load. If the datastore has said that there is no such table, the load goes to
   * the only container whose table is missing too, so that it makes no twin.
   */
  public String containerOfLoad(Map<String, String> known) {
    if (rules.kind() == DatastoreKind.DATABASE && exact().isEmpty() && !known.containsKey(name)) {
      List<Candidate> unread = tables().filter(it -> !known.containsKey(it.name())).toList();
      if (unread.size() == 1) {
        return unread.get(0).name();
      }
    }
    return container(known);
  }

  /**
   * Whether the name must not be used until the datastore has answered. A name that is like no
   * other, and that no pattern can cover, may stand as written.
   */
  public boolean needsAnswer() {
    return !namesToLookUp().isEmpty() && (patterned || tables().findAny().isPresent());
  }

  /** Whether a container has this very name. */
  public boolean isRegistered() {
    return exact().isPresent();
  }

  /** Whether the name may be another spelling of a container that exists. */
  public boolean mayBeAlias() {
    return !isRegistered() && tables().findAny().isPresent();
  }

  private String tableOf(String spelling, Map<String, String> known) {
    return known.getOrDefault(spelling, rules.normalized(spelling));
  }

  private Optional<Candidate> exact() {
    return candidates.stream().filter(it -> it.name().equals(name)).findFirst();
  }

  private Stream<Candidate> tables() {
    return candidates.stream().filter(it -> !it.computed());
  }

  private Comparator<Candidate> preferred(String table) {
    return comparing((Candidate it) -> !it.checked())
        .thenComparing(it -> !it.name().equals(name))
        .thenComparing(it -> !it.name().equals(table))
        .thenComparing(Candidate::name);
  }
}
