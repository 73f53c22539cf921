package io.plimsoll.checkfile;

import io.plimsoll.checkfile.yaml.InvalidYamlException;
import io.plimsoll.checkfile.yaml.Positioned;
import io.plimsoll.checkfile.yaml.SourcePosition;
import io.plimsoll.checkfile.yaml.YamlDocument;
import io.plimsoll.checkfile.yaml.YamlReader;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The lists at the top of all of a body's documents.
 *
 * @param resolvedNames the container that each entry's name means
 */
public record CheckFileSections(
    List<YamlDocument> documents, Map<ContainerName, ContainerName> resolvedNames) {
  static final List<String> NAMES = List.of("containers", "templates", "quiet_periods", "routes");

  public static CheckFileSections read(byte[] yaml) {
    List<YamlDocument> documents = YamlReader.readAll(yaml);
    if (documents.isEmpty()) {
      throw new InvalidYamlException(
          "There is nothing to apply: the YAML needs a list of containers.");
    }
    for (YamlDocument document : documents) {
      document.at(
          "",
          () -> {
            Fields top = document.fields().only(NAMES);
            // With --prune, a file that was cut short must not pass for one that declares nothing.
            return top.hasAny(NAMES.toArray(String[]::new)) ? top : top.required("containers");
          });
    }
    return new CheckFileSections(documents, Map.of());
  }

  /** The tables that the entries name, in these datastores. */
  public List<ContainerName> tables(Predicate<String> datastores) {
    List<ContainerName> written = new ArrayList<>();
    for (YamlDocument document : documents) {
      for (DocumentValue item : document.at("", () -> document.fields().list("containers"))) {
        new SourcePosition(document, item.path())
            .at(() -> tableNamedBy(item.fields()))
            .filter(name -> datastores.test(name.datastore()))
            .ifPresent(written::add);
      }
    }
    return written;
  }

  /** An entry of containers, under the name of the container that it means. */
  public Fields withResolvedName(Fields entry) {
    return tableNamedBy(entry)
        .flatMap(
            name -> Optional.ofNullable(resolvedNames.get(name)).filter(it -> !it.equals(name)))
        .map(it -> entry.with("name", it.toString()))
        .orElse(entry);
  }

  /** Empty for a pattern and for a computed container. */
  private static Optional<ContainerName> tableNamedBy(Fields entry) {
    DocumentValue written = entry.required("name");
    return Optional.of(ContainerName.parse(written.path(), written.text()))
        .filter(
            name ->
                !entry.hasAny("query") && (!name.name().contains("*") || entry.flag("literal")));
  }

  /** Reads each item of one list, by its name, which may come only once. */
  public <K, T> Map<K, Positioned<T>> items(
      String section, BiFunction<Fields, SourcePosition, T> reader, Function<T, K> naming) {
    Map<K, Positioned<T>> byName = new LinkedHashMap<>();
    for (YamlDocument document : documents) {
      for (DocumentValue item : document.at("", () -> document.fields().list(section))) {
        SourcePosition origin = new SourcePosition(document, item.path());
        origin.at(
            () -> {
              T value = reader.apply(item.fields(), origin);
              K name = naming.apply(value);
              if (byName.put(name, new Positioned<>(value, origin)) != null) {
                throw item.fields()
                    .invalid(
                        "name", "declares " + Text.quoted(String.valueOf(name)) + " a second time");
              }
              return value;
            });
      }
    }
    return byName;
  }
}
