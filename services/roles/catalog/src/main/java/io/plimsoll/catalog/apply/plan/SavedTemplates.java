package io.plimsoll.catalog.apply.plan;

import io.plimsoll.checkfile.definitions.Template;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.checkfile.yaml.SourcePosition;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The templates after an apply has saved those of its files.
 *
 * @param library all templates as they now are
 * @param names those of the files
 * @param changed those that are new or edited
 * @param lockedEdits the edits that must reach their templates' checks, by template
 * @param addsSql whether a template got SQL that it did not have
 */
public record SavedTemplates(
    TemplateLibrary library,
    Set<String> names,
    List<Template> changed,
    Map<Long, Edit> lockedEdits,
    boolean addsSql) {
  /** A template as it was, and as it is written now. */
  public record Edit(Template before, Template after, SourcePosition origin) {}
}
