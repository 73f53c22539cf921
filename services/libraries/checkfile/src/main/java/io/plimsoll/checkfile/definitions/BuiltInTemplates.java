package io.plimsoll.checkfile.definitions;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.Yaml;

/** The templates that Plimsoll ships, which are data. */
public final class BuiltInTemplates {
  /** People's own templates have the ids above this. */
  public static final long LAST_ID = 1_000;

  public static final List<Template> ALL = read("/checkfile/templates.yaml");

  private BuiltInTemplates() {}

  public static Optional<Template> find(long id) {
    return ALL.stream().filter(it -> it.id() == id).findFirst();
  }

  /** By its name or its title, in any letter case. */
  public static Optional<Template> find(String name) {
    return ALL.stream()
        .filter(
            it ->
                it.name().equalsIgnoreCase(name)
                    || requireNonNull(it.builtIn()).title().equalsIgnoreCase(name))
        .findFirst();
  }

  private static List<Template> read(String resource) {
    try (InputStream yaml = BuiltInTemplates.class.getResourceAsStream(resource)) {
      Fields categories = Fields.of(new Yaml().<Map<?, ?>>load(yaml));
      return categories.names().stream()
          .flatMap(
              category ->
                  categories.list(category).stream().map(it -> template(category, it.fields())))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Template template(String category, Fields entry) {
    return new Template(
        entry.required("id").whole(),
        entry.required("name").name(),
        null,
        false,
        new Template.BuiltIn(
            category,
            entry.required("title").name(),
            entry.list("needs").stream().map(DocumentValue::name).toList()),
        Template.checkOf(entry));
  }
}
