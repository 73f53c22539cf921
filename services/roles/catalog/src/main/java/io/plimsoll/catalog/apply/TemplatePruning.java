package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.Checks;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.templates.Template;
import io.plimsoll.catalog.templates.TemplateLibrary;
import io.plimsoll.catalog.templates.TemplateRows;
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
record TemplatePruning(ApplyContext ledger, Checks checks) {
  /** The templates that the source applied earlier, and that are not among these. */
  List<Template> withdrawn(Set<String> declared) {
    TemplateRows rows = new TemplateRows(ledger.handle());
    return ledger.withdrawn(DeclarationKind.TEMPLATE, declared).stream()
        .flatMap(name -> rows.find(name).stream())
        .toList();
  }

  /**
   * Returns the templates to {@link #delete}.
   *
   * @param unwritten targets that count as reached, though the database does not show it
   */
  List<Template> choose(Set<String> declared, List<DesiredContainer> unwritten) {
    TemplateRows rows = new TemplateRows(ledger.handle());
    List<Template> unused = new ArrayList<>();
    for (String name : ledger.withdrawn(DeclarationKind.TEMPLATE, declared)) {
      Template template = rows.find(name).orElse(null);
      if (template == null) {
        ledger.forget(DeclarationKind.TEMPLATE, name);
      } else if (hasChecks(template, unwritten) || isInAPattern(template)) {
        ledger
            .warnings()
            .add("The template " + Text.quoted(name) + " is kept, since checks still use it.");
      } else {
        ledger.add(
            ApplyChange.of(DeclarationKind.TEMPLATE, name, "", template.toFields(), null),
            TemplateChanges.authorOf(ledger.handle(), template));
        unused.add(template);
      }
    }
    return unused;
  }

  /**
   * Unlinks up to {@code limit} of its archived checks, which keep all that it gave them so that
   * they can still be restored. If they were the last it deletes the template, and says so.
   */
  boolean delete(Template template, int limit) {
    TemplateRows rows = new TemplateRows(ledger.handle());
    rows.update(Template.from(template.id(), Fields.of(template.toFields()).with("locked", false)));
    List<StoredCheck> archived = new CheckRows(ledger.handle()).madeFrom(template.id(), limit);
    archived.forEach(
        check ->
            checks.update(
                ledger.handle(),
                check,
                DesiredContainers.unlinked(check.spec()),
                ledger.caller().name()));
    if (archived.size() == limit) {
      return false;
    }
    rows.delete(template.id());
    ledger.forget(DeclarationKind.TEMPLATE, template.name());
    return true;
  }

  private boolean hasChecks(Template template, List<DesiredContainer> unwritten) {
    Set<Long> left =
        new HashSet<>(new CheckRows(ledger.handle()).unarchivedIdsMadeFrom(template.id()));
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
    return new DeclarationRows(ledger.handle())
        .entries(DeclarationKind.PATTERN, TemplateLibrary.of(ledger.handle())).values().stream()
            .flatMap(pattern -> pattern.checks().values().stream())
            .anyMatch(check -> Objects.equals(check.value().templateId(), template.id()));
  }
}
