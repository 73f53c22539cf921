package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.templates.Template;
import io.plimsoll.catalog.templates.TemplateLibrary;
import io.plimsoll.catalog.templates.TemplateRows;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.UnquotedScalar;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Saves the templates of the files. */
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
  record Edit(Template before, Template after, SourcePosition origin) {}

  /**
   * What has been saved.
   *
   * @param shelf all templates as they now are
   * @param names those of the files
   * @param changed those that are new or edited
   * @param lockedEdits the edits that must reach their templates' checks, by template
   * @param addsSql whether a template got SQL that it did not have
   */
  record Saved(
      TemplateLibrary shelf,
      Set<String> names,
      List<Template> changed,
      Map<Long, Edit> lockedEdits,
      boolean addsSql) {}

  private final ApplyContext context;
  private final TemplateLibrary interrupted;
  private final TemplateRows rows;
  private final Map<Long, Edit> lockedEdits = new HashMap<>();
  private boolean addsSql;

  private TemplateChanges(ApplyContext context, TemplateLibrary interrupted) {
    this.context = context;
    this.interrupted = interrupted;
    this.rows = new TemplateRows(context.handle());
  }

  static Template read(long id, Fields fields) {
    Template.from(id, fields.only(Template.FIELDS));
    return Template.from(id, Fields.of(typed(fields)));
  }

  /**
   * If an earlier attempt was cut short, {@code interrupted} has the templates as they were before
   * it.
   */
  static Saved save(ApplyContext context, CheckFileSections sections, TemplateLibrary interrupted) {
    Map<String, Positioned<Template>> written =
        sections.items("templates", (fields, origin) -> read(0, fields), Template::name);
    TemplateLibrary before = TemplateLibrary.of(context.handle());
    TemplateChanges changes = new TemplateChanges(context, interrupted);
    written.values().forEach(it -> it.origin().at(() -> changes.save(it)));
    TemplateLibrary after = TemplateLibrary.of(context.handle());
    return new Saved(
        after,
        written.keySet(),
        after.own().stream().filter(it -> !before.own().contains(it)).toList(),
        changes.lockedEdits,
        changes.addsSql);
  }

  private ApplyChange save(Positioned<Template> placed) {
    Template wanted = placed.value();
    Template before = rows.find(wanted.name()).flatMap(it -> rows.lock(it.id())).orElse(null);
    if (before != null && before.builtIn() != null) {
      throw new InvalidInputException("name", "is that of a built-in template: choose another");
    }
    ApplyChange change =
        ApplyChange.of(
            DeclarationKind.TEMPLATE,
            wanted.name(),
            "",
            before == null ? null : before.toFields(),
            wanted.toFields());
    context.add(change, authorOf(context.handle(), before));
    addsSql |= wanted.addsSqlTo(before);
    if (context.caller().maySomewhere(Permission.AUTHOR)) {
      context.declare(DeclarationKind.TEMPLATE, wanted.name(), "");
    }
    if (before == null) {
      if (rows.insert(wanted).isEmpty()) {
        throw HttpProblem.unavailable("Someone has just created a template of this name.");
      }
      return change;
    }
    Template after = Template.from(before.id(), Fields.of(wanted.toFields()));
    rows.update(after);
    Template followed = interrupted.find(before.id()).orElse(before);
    if (after.locked() && !ApplyChange.between(followed.toFields(), after.toFields()).isEmpty()) {
      lockedEdits.put(after.id(), new Edit(followed, after, placed.origin()));
    }
    return change;
  }

  /** The permission to change a template, which is null if it is new. */
  static Consumer<Caller> authorOf(Handle handle, @Nullable Template template) {
    return caller -> {
      caller.requireSomewhere(Permission.AUTHOR);
      if (template != null) {
        new CheckRows(handle)
            .datastoresUsing(template.id())
            .forEach(it -> caller.require(Permission.AUTHOR, it));
      }
    };
  }

  private static Map<String, Object> typed(Fields fields) {
    Map<String, Object> typed = new LinkedHashMap<>();
    fields
        .names()
        .forEach(key -> fields.optional(key).ifPresent(value -> typed.put(key, typed(key, value))));
    return typed;
  }

  private static Object typed(String key, DocumentValue value) {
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
            && value.raw() instanceof UnquotedScalar
            && value.text().matches("[-+]?[\\d.]+([eE][-+]?\\d+)?");
    return isNumber ? value.decimal() : value.text();
  }
}
