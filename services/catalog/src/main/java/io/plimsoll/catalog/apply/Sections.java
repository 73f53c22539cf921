package io.plimsoll.catalog.apply;

import io.plimsoll.catalog.http.Problem;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The lists at the top of all of a body's documents. */
record Sections(List<YamlDocument> documents) {
  static final List<String> NAMES = List.of("containers", "templates", "quiet_periods", "routes");

  static Sections read(byte[] yaml) {
    List<YamlDocument> documents = YamlReader.readAll(yaml);
    if (documents.isEmpty()) {
      throw Problem.of(400, "There is nothing to apply: the YAML needs a list of containers.");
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
    return new Sections(documents);
  }

  /** Reads each item of one list, by its name, which may come only once. */
  <K, T> Map<K, Placed<T>> items(
      String section, BiFunction<Fields, Origin, T> reader, Function<T, K> naming) {
    Map<K, Placed<T>> byName = new LinkedHashMap<>();
    for (YamlDocument document : documents) {
      for (Value item : document.at("", () -> document.fields().list(section))) {
        Origin origin = new Origin(document, item.path());
        origin.at(
            () -> {
              T value = reader.apply(item.fields(), origin);
              K name = naming.apply(value);
              if (byName.put(name, new Placed<>(value, origin)) != null) {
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
