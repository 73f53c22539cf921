package io.plimsoll.catalog.templates;

import io.plimsoll.catalog.checks.CheckSpec;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.core.input.Fields;
import java.util.List;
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

  /**
   * Reads a check, with all that it leaves to the template that it names, if any.
   *
   * @param naming gives it a name if it has none, from a suggestion
   */
  public CheckSpec readCheck(Fields check, UnaryOperator<String> naming) {
    boolean namesOne = check.hasAny("template", "template_id");
    return (namesOne ? database.read(TemplateLibrary::of) : new TemplateLibrary(List.of()))
        .read(check, naming);
  }

  /** Reads a check with no catalog at hand, so that only a built-in template can be named. */
  public static CheckSpec readAlone(Fields check) {
    return new TemplateLibrary(List.of()).read(check);
  }
}
