package io.plimsoll.catalog.apply.changes;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.apply.plan.SavedTemplates;
import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.catalog.templates.TemplateRows;
import io.plimsoll.checkfile.CheckFileSections;
import io.plimsoll.checkfile.DeclarationKind;
import io.plimsoll.checkfile.TemplateReader;
import io.plimsoll.checkfile.definitions.Template;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.checkfile.yaml.Positioned;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Saves the templates of the files. */
public final class TemplateChanges {
  private final ApplyContext context;
  private final TemplateLibrary interrupted;
  private final TemplateRows rows;
  private final Map<Long, SavedTemplates.Edit> lockedEdits = new HashMap<>();
  private boolean addsSql;

  private TemplateChanges(ApplyContext context, TemplateLibrary interrupted) {
    this.context = context;
    this.interrupted = interrupted;
    this.rows = new TemplateRows(context.handle());
  }

  /**
   * If an earlier attempt was cut short, {@code interrupted} has the templates as they were before
   * it.
   */
  public static SavedTemplates save(
      ApplyContext context, CheckFileSections sections, TemplateLibrary interrupted) {
    Map<String, Positioned<Template>> written =
        sections.items(
            "templates", (fields, origin) -> TemplateReader.read(0, fields), Template::name);
    TemplateLibrary before = new TemplateRows(context.handle()).library();
    TemplateChanges changes = new TemplateChanges(context, interrupted);
    written.values().forEach(it -> it.origin().at(() -> changes.save(it)));
    TemplateLibrary after = new TemplateRows(context.handle()).library();
    return new SavedTemplates(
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
      lockedEdits.put(after.id(), new SavedTemplates.Edit(followed, after, placed.origin()));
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
}
