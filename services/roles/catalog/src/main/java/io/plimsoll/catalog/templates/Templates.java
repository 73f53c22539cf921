package io.plimsoll.catalog.templates;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.checkfile.definitions.CheckSpec;
import io.plimsoll.checkfile.definitions.Template;
import io.plimsoll.checkfile.definitions.TemplateLibrary;
import io.plimsoll.core.input.Fields;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads templates, and completes checks from them. */
public final class Templates {
  private final Database database;

  public Templates(Database database) {
    this.database = database;
  }

  public Template get(long id) {
    return database
        .read(handle -> new TemplateRows(handle).find(id))
        .orElseThrow(() -> HttpProblem.notFound("template", id));
  }

  public Page<Template> list(@Nullable Boolean builtIn, Page.Request request) {
    return Page.of(
        database.read(handle -> new TemplateRows(handle).all()).stream()
            .filter(it -> builtIn == null || builtIn == (it.builtIn() != null))
            .toList(),
        request);
  }

  public CheckSpec readCheck(Fields check) {
    return readCheck(check, suggested -> suggested);
  }

  /**
   * Reads a check, with all that it leaves to the template that it names, if any.
   *
   * @param naming gives it a name if it has none, from a suggestion
   */
  public CheckSpec readCheck(Fields check, UnaryOperator<String> naming) {
    boolean namesOne = check.hasAny("template", "template_id");
    return (namesOne
            ? database.read(handle -> new TemplateRows(handle).library())
            : TemplateLibrary.BUILT_IN)
        .read(check, naming);
  }
}
