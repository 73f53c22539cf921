package io.plimsoll.wire.messages;

import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What OpenLineage calls a table or a file.
 *
 * @param symlinks its other names: Spark names a table by its folder, and puts the table here
 */
public record Dataset(String namespace, String name, List<Dataset> symlinks) {
  /** Some integrations leave a connection's account in. A lone name before the @ is Azure's. */
  private static final Pattern ACCOUNT = Pattern.compile("(?<=://)[^/:@]*:.*@");

  public Dataset(String namespace, String name) {
    this(namespace, name, List.of());
  }

  static Dataset from(Fields dataset) {
    Dataset own = named(dataset);
    return new Dataset(
        own.namespace,
        own.name,
        dataset.optional("facets").flatMap(it -> it.fields().optional("symlinks")).stream()
            .flatMap(it -> it.fields().list("identifiers").stream())
            .map(it -> named(it.fields()))
            .toList());
  }

  Map<String, Object> toFields() {
    List<Map<String, Object>> identifiers = symlinks.stream().map(Dataset::toFields).toList();
    return identifiers.isEmpty()
        ? Map.of("namespace", namespace, "name", name)
        : Map.of(
            "namespace",
            namespace,
            "name",
            name,
            "facets",
            Map.of("symlinks", Map.of("identifiers", identifiers)));
  }

  private static Dataset named(Fields dataset) {
    String namespace = dataset.required("namespace").text();
    return new Dataset(
        ACCOUNT.matcher(Text.shortened(namespace, Text.MAX_NAME_BYTES)).replaceFirst(""),
        dataset.required("name").text());
  }
}
