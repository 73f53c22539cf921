package io.plimsoll.catalog.apply.changes;

import io.plimsoll.catalog.apply.plan.DesiredContainer;
import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.declarations.DeclarationRows;
import io.plimsoll.catalog.templates.TemplateRows;
import io.plimsoll.checkfile.DeclarationKind;
import io.plimsoll.checkfile.definitions.Template;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Deletes the templates that are gone from the files, once their checks and patterns have been
 * pruned.
 */
public record TemplatePruning(ApplyContext context, Checks checks) {
  /** The templates that the source applied earlier, and that are not among these. */
  public List<Template> withdrawn(Set<String> declared) {
    TemplateRows rows = new TemplateRows(context.handle());
    return context.withdrawn(DeclarationKind.TEMPLATE, declared).stream()
        .flatMap(name -> rows.find(name).stream())
        .toList();
  }

  /**
   * Returns the templates to {@link #delete}.
   *
   * @param unwritten targets that count as reached, though the database does not show it
   */
  public List<Template> choose(Set<String> declared, List<DesiredContainer> unwritten) {
    TemplateRows rows = new TemplateRows(context.handle());
    List<Template> unused = new ArrayList<>();
    for (String name : context.withdrawn(DeclarationKind.TEMPLATE, declared)) {
      Template template = rows.find(name).orElse(null);
      if (template == null) {
        context.forget(DeclarationKind.TEMPLATE, name);
      } else if (hasChecks(template, unwritten) || isInAPattern(template)) {
        context
            .warnings()
            .add("The template " + Text.quoted(name) + " is kept, since checks still use it.");
      } else {
        context.add(
            ApplyChange.of(DeclarationKind.TEMPLATE, name, "", template.toFields(), null),
            TemplateChanges.authorOf(context.handle(), template));
        unused.add(template);
      }
    }
    return unused;
  }

  /**
   * Unlinks up to {@code limit} of its archived checks, which keep all that it gave them so that
   * they can still be restored. If they were the last it deletes the template, and says so.
   */
  public boolean delete(Template template, int limit) {
    TemplateRows rows = new TemplateRows(context.handle());
    rows.update(Template.from(template.id(), Fields.of(template.toFields()).with("locked", false)));
    List<StoredCheck> archived = new CheckRows(context.handle()).madeFrom(template.id(), limit);
    archived.forEach(
        check ->
            checks.update(
                context.handle(), check, check.spec().withoutTemplate(), context.caller().name()));
    if (archived.size() == limit) {
      return false;
    }
    rows.delete(template.id());
    context.forget(DeclarationKind.TEMPLATE, template.name());
    return true;
  }

  private boolean hasChecks(Template template, List<DesiredContainer> unwritten) {
    Set<Long> left =
        new HashSet<>(new CheckRows(context.handle()).unarchivedIdsMadeFrom(template.id()));
    for (DesiredContainer target : unwritten) {
      for (DesiredContainer.Step step : target.steps()) {
        if (!step.after().status().isArchived()
            && Objects.equals(step.after().templateId(), template.id())) {
          return true;
        }
        Optional.ofNullable(step.before()).ifPresent(check -> left.remove(check.id()));
      }
    }
    return !left.isEmpty();
  }

  private boolean isInAPattern(Template template) {
    return new DeclarationRows(context.handle())
            .entries(DeclarationKind.PATTERN, new TemplateRows(context.handle()).library())
            .values()
            .stream()
            .flatMap(pattern -> pattern.checks().values().stream())
            .anyMatch(check -> Objects.equals(check.value().templateId(), template.id()));
  }
}
