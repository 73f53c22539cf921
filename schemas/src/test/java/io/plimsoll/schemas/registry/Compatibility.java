package io.plimsoll.schemas.registry;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** Full compatibility as a registry means it, and the logical types, which a registry ignores. */
public final class Compatibility {
  private Compatibility() {}

  /** Why a reader with either schema would fail on, or misread, what the other wrote. */
  public static List<String> breaks(Schema before, Schema after) {
    List<String> breaks = new ArrayList<>(unreadable(before, after));
    breaks.addAll(unreadable(after, before));
    Map<String, String> meanings = meanings("", after);
    meanings("", before)
        .forEach(
            (path, meaning) -> {
              if (!meanings.getOrDefault(path, meaning).equals(meaning)) {
                breaks.add("%s changes from %s to %s".formatted(path, meaning, meanings.get(path)));
              }
            });
    return breaks;
  }

  private static List<String> unreadable(Schema reader, Schema writer) {
    return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
        .getResult()
        .getIncompatibilities()
        .stream()
        .map(it -> it.getType() + ": " + it.getMessage())
        .toList();
  }

  private static Map<String, String> meanings(String path, Schema schema) {
    Map<String, String> found = new HashMap<>();
    switch (schema.getType()) {
      case RECORD ->
          schema
              .getFields()
              .forEach(field -> found.putAll(meanings(path + "/" + field.name(), field.schema())));
      case UNION -> schema.getTypes().forEach(branch -> found.putAll(meanings(path, branch)));
      case ARRAY -> found.putAll(meanings(path, schema.getElementType()));
      case MAP -> found.putAll(meanings(path, schema.getValueType()));
      case INT, LONG, BYTES, FIXED, STRING ->
          found.put(
              path + " " + schema.getType(),
              Objects.toString(schema.getProp("logicalType"), "plain"));
      case NULL, BOOLEAN, FLOAT, DOUBLE, ENUM -> {}
    }
    return found;
  }
}
