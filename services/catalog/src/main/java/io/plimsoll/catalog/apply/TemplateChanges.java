package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.http.Problem;
import io.plimsoll.catalog.templates.Shelf;
import io.plimsoll.catalog.templates.Template;
import io.plimsoll.catalog.templates.TemplateRows;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Unquoted;
import io.plimsoll.core.input.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Saves the templates of the files, and prunes those that are gone from them. */
final class TemplateChanges {
  /**
   * A template holds its values unread, and is kept as JSON, so YAML's plain scalars need their
   * types.
   */
  private static final Set<String> NUMBERS =
      Set.of(
          "min",
          "max",
          "value",
          "window_size",
          "min_size",
          "max_size",
          "orange",
          "red",
          "sensitivity");

  private static final Set<String> FLAGS =
      Set.of(
          "locked",
          "blocking",
          "earlier_only",
          "include_group_count",
          "report_missing",
          "skip_open");

  /** A template as it was, and as it is written now. */
  record Edit(Template before, Template after, Origin origin) {}

  private final Ledger ledger;
  private final Checks checks;
  private final TemplateRows rows;
  private final Map<String, Placed<Template>> written;
  private boolean addsSql;

  TemplateChanges(Ledger ledger, Checks checks, Sections sections) {
    this.ledger = ledger;
    this.checks = checks;
    this.rows = new TemplateRows(ledger.handle());
    this.written = sections.items("templates", (fields, origin) -> read(0, fields), Template::name);
  }

  static Template read(long id, Fields fields) {
    Template.from(id, fields.only(Template.FIELDS));
    return Template.from(id, Fields.of(typed(fields)));
  }

  /** Returns the edits that must reach their templates' checks, by template. */
  Map<Long, Edit> save() {
    Map<Long, Edit> reaching = new HashMap<>();
    written
        .values()
        .forEach(
            it ->
                it.origin()
                    .at(() -> save(it))
                    .ifPresent(edit -> reaching.put(edit.after().id(), edit)));
    return reaching;
  }

  /** Whether {@link #save} gave a template SQL that it did not have. */
  boolean addsSql() {
    return addsSql;
  }

  /** To be called once the checks have been pruned. */
  void prune() {
    for (String name : ledger.withdrawn(Kind.TEMPLATE, written.keySet())) {
      Template template = rows.find(name).orElse(null);
      List<StoredCheck> users =
          template == null ? List.of() : new CheckRows(ledger.handle()).madeFrom(template.id());
      if (template != null
          && (users.stream().anyMatch(it -> !it.spec().status().isArchived())
              || isInAPattern(template))) {
        ledger
            .warnings()
            .add("The template " + Text.quoted(name) + " is kept, since checks still use it.");
        continue;
      }
      ledger.forget(Kind.TEMPLATE, name);
      if (template != null) {
        ledger.add(Change.of(Kind.TEMPLATE, name, "", template.toFields(), null), authorOf(users));
        delete(template, users);
      }
    }
  }

  private Optional<Edit> save(Placed<Template> placed) {
    Template wanted = placed.value();
    Template before = rows.find(wanted.name()).flatMap(it -> rows.lock(it.id())).orElse(null);
    if (before != null && before.builtIn() != null) {
      throw new InvalidInputException("name", "is that of a built-in template: choose another");
    }
    Change change =
        Change.of(
            Kind.TEMPLATE,
            wanted.name(),
            "",
            before == null ? null : before.toFields(),
            wanted.toFields());
    boolean edits = before != null && change.changesAnything();
    ledger.add(
        change,
        authorOf(
            before != null && edits
                ? new CheckRows(ledger.handle()).madeFrom(before.id())
                : List.of()));
    addsSql |= wanted.addsSqlTo(before);
    if (ledger.caller().maySomewhere(Permission.AUTHOR)) {
      ledger.declare(Kind.TEMPLATE, wanted.name(), "");
    }
    if (before == null) {
      if (rows.insert(wanted).isEmpty()) {
        throw Problem.unavailable("Someone has just created a template of this name.");
      }
      return Optional.empty();
    }
    Template after = Template.from(before.id(), Fields.of(wanted.toFields()));
    rows.update(after);
    return Optional.of(new Edit(before, after, placed.origin()))
        .filter(edit -> edits && after.locked());
  }

  private boolean isInAPattern(Template template) {
    return new DeclarationRows(ledger.handle())
        .entries(Kind.PATTERN, Shelf.of(ledger.handle())).values().stream()
            .flatMap(pattern -> pattern.checks().values().stream())
            .anyMatch(check -> Objects.equals(check.value().templateId(), template.id()));
  }

  /** Its archived checks keep all that it gave them, so that they can still be restored. */
  private void delete(Template template, List<StoredCheck> archived) {
    rows.update(Template.from(template.id(), Fields.of(template.toFields()).with("locked", false)));
    for (StoredCheck check : archived) {

      checks.update(ledger.handle(), check, Targets.unlinked(check.spec()), ledger.caller().name());
    }
    rows.delete(template.id());
  }

  private static Consumer<Caller> authorOf(List<StoredCheck> users) {
    return caller -> {
      caller.requireSomewhere(Permission.AUTHOR);
      users.forEach(check -> caller.require(Permission.AUTHOR, check.container().datastore()));
    };
  }

  private static Map<String, Object> typed(Fields fields) {
    Map<String, Object> typed = new LinkedHashMap<>();
    fields
        .names()
        .forEach(key -> fields.optional(key).ifPresent(value -> typed.put(key, typed(key, value))));
    return typed;
  }

  private static Object typed(String key, Value value) {
    if (value.raw() instanceof Map<?, ?>) {
      return typed(value.fields());
    }
    if (value.raw() instanceof List<?>) {
      return value.list().stream().map(item -> typed(key, item)).toList();
    }
    if (FLAGS.contains(key)) {
      return value.flag();
    }
    // A freshness check's value may be a duration.
    boolean isNumber =
        NUMBERS.contains(key)
            && value.raw() instanceof Unquoted
            && value.text().matches("[-+]?[\\d.]+([eE][-+]?\\d+)?");
    return isNumber ? value.decimal() : value.text();
  }
}
