package io.plimsoll.catalog.apply;

import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.core.containers.ContainerPatterns;
import io.plimsoll.core.input.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * One pass of an apply: whose it is, what it has changed, and which source each declaration belongs
 * to.
 */
final class Ledger {
  private final Handle handle;
  private final Apply.Options options;
  private final Caller caller;
  private final List<Change> changes = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final Map<Kind, Map<String, DeclarationRows.Row>> earlier = new EnumMap<>(Kind.class);

  Ledger(Handle handle, Apply.Options options, Caller caller) {
    this.handle = handle;
    this.options = options;
    this.caller = caller;
    DeclarationRows rows = new DeclarationRows(handle);
    rows.lock();
    Stream.of(Kind.values()).forEach(kind -> earlier.put(kind, rows.all(kind)));
  }

  Handle handle() {
    return handle;
  }

  Apply.Options options() {
    return options;
  }

  Caller caller() {
    return caller;
  }

  List<Change> changes() {
    return changes;
  }

  List<String> warnings() {
    return warnings;
  }

  /** Notes a change, and asks for its permission if it really is one. */
  void add(Change change, Consumer<Caller> permission) {
    if (change.changesAnything() && !options.dryRun()) {
      permission.accept(caller);
    }
    changes.add(change);
  }

  /** Even a dry run must not show what is stored for a datastore that the caller may not see. */
  void requireVisible(List<String> patterns) {
    patterns.stream()
        .flatMap(pattern -> ContainerPatterns.datastoreOf(pattern).stream())
        .forEach(datastore -> caller.require(Permission.READ, datastore));
  }

  boolean isNew(Kind kind, String name) {
    return !earlier(kind).containsKey(name);
  }

  /** Records a declaration as this source's. With no source, it stays whose it was. */
  void declare(Kind kind, String name, String definition) {
    DeclarationRows.Row before = earlier(kind).get(name);
    String owner = before == null ? null : before.source();
    DeclarationRows.Row row =
        new DeclarationRows.Row(
            name, options.source() == null ? owner : options.source(), definition);
    if (owner != null && !owner.equals(row.source())) {
      warnings.add(
          "The %s %s belonged to the source %s, whose entry this replaces."
              .formatted(kind.label().replace('_', ' '), Text.quoted(name), Text.quoted(owner)));
    }
    if (!row.equals(before)) {
      new DeclarationRows(handle).save(kind, row);
    }
  }

  /** The names that are to be pruned, given those that the files still declare. */
  List<String> withdrawn(Kind kind, Set<String> declared) {
    return earlier(kind).values().stream()
        .filter(row -> options.prunes(row.source()) && !declared.contains(row.name()))
        .map(DeclarationRows.Row::name)
        .toList();
  }

  void forget(Kind kind, String name) {
    new DeclarationRows(handle).delete(kind, name);
  }

  private Map<String, DeclarationRows.Row> earlier(Kind kind) {
    return requireNonNull(earlier.get(kind));
  }
}
