package io.plimsoll.catalog.templates;

import static java.util.stream.Collectors.joining;

import io.plimsoll.catalog.checks.CheckSpec;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.Problem;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Value;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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
        .orElseThrow(() -> Problem.notFound("template", id));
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
    return completed(
        check,
        namedBy(
                check,
                id -> found(id, rows -> rows.find(id.whole())),
                name -> found(name, rows -> rows.find(name.name().strip())))
            .orElse(null),
        naming);
  }

  /** Reads a check with no catalog at hand, so that only a built-in template can be named. */
  public static CheckSpec readAlone(Fields check) {
    return completed(
        check,
        namedBy(
                check,
                id -> BuiltInTemplates.find(id.whole()).orElseThrow(() -> notBuiltIn(id)),
                name ->
                    BuiltInTemplates.find(name.name().strip()).orElseThrow(() -> notBuiltIn(name)))
            .orElse(null),
        suggested -> suggested);
  }

  private static InvalidInputException notBuiltIn(Value reference) {
    return reference.invalid(
        "must name a built-in template, such as row-count-dynamic, not "
            + Text.quoted(reference.scalar()));
  }

  private static CheckSpec completed(
      Fields check, @Nullable Template template, UnaryOperator<String> naming) {
    if (template == null) {
      return CheckSpec.from(check, rule -> naming.apply(rule.suggestedName()));
    }
    return CheckSpec.from(
        template.under(check),
        rule ->
            naming.apply(
                Text.shortened(
                    Stream.concat(rule.fields().stream(), Stream.of(template.name()))
                        .collect(joining("-")))));
  }

  private static Optional<Template> namedBy(
      Fields check, Function<Value, Template> withId, Function<Value, Template> withName) {
    Optional<Template> byId = check.optional("template_id").map(withId);
    Optional<Template> byName = check.optional("template").map(withName);
    if (byId.isPresent() && byName.isPresent() && byId.get().id() != byName.get().id()) {
      throw check.invalid("template", "and template_id name two templates: give one");
    }
    return byId.or(() -> byName);
  }

  private Template found(Value reference, Function<TemplateRows, Optional<Template>> lookup) {
    return database
        .read(handle -> lookup.apply(new TemplateRows(handle)))
        .orElseThrow(
            () ->
                reference.invalid(
                    "names no template: %s is not listed at /api/templates"
                        .formatted(Text.quoted(reference.scalar()))));
  }
}
