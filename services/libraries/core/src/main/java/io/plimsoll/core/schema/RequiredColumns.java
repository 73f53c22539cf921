package io.plimsoll.core.schema;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The columns that a {@code schema} check asks for.
 *
 * @param entries each a name, or a name and a type as in {@code amount: number}
 */
public record RequiredColumns(List<String> entries) {
  private static final String ANY = "any";
  private static final String SEPARATOR = ": ";
  private static final int MAX_ENTRIES = 1_000;

  /** Reads {@code columns}: a map of names to types, or a list of entries or of such maps. */
  public static RequiredColumns from(Fields properties) {
    List<String> entries = new ArrayList<>();
    for (DocumentValue item : properties.oneOrMore("columns")) {
      if (item.raw() instanceof Map<?, ?>) {
        Fields types = item.fields();
        for (String name : types.names()) {
          String type = types.optional(name).map(DocumentValue::name).orElse(ANY);
          entries.add(entry(Text.name(item.path(), name), type));
        }
      } else {
        String written = item.name();
        entries.add(
            entry(
                Text.name(item.path(), nameIn(written)), Text.name(item.path(), typeIn(written))));
      }
    }
    if (entries.size() > MAX_ENTRIES) {
      throw properties.invalid("columns", "must list at most 1,000 columns");
    }
    return new RequiredColumns(entries.stream().distinct().toList());
  }

  /** Those that a schema lacks, or has in another type. A name may differ in case. */
  public List<SchemaReport.Problem> unmetBy(TableSchema schema, Instant takenAt) {
    Map<String, SchemaColumn> exact = schema.byName();
    Map<String, SchemaColumn> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(exact);
    List<SchemaReport.Problem> problems = new ArrayList<>();
    for (String entry : entries) {
      String name = nameIn(entry);
      SchemaColumn column = exact.getOrDefault(name, anyCase.get(name));
      if (column == null || !isOfType(column, typeIn(entry))) {
        String clause =
            column == null
                ? "lacks the required column %s.".formatted(Text.quoted(name))
                : "has %s as %s, where %s is required."
                    .formatted(
                        Text.quoted(column.name()),
                        Text.shortened(column.type()),
                        Text.shortened(typeIn(entry)));
        problems.add(
            new SchemaReport.Problem(
                SchemaReport.Kind.UNMET, column == null ? name : column.name(), clause, takenAt));
      }
    }
    return problems;
  }

  private static boolean isOfType(SchemaColumn column, String type) {
    if (type.equalsIgnoreCase(ANY) || !column.hasType()) {
      return true;
    }
    ColumnType found = ColumnType.of(column.type());
    ColumnType wanted = ColumnType.of(type);
    return column.inferred()
        ? found.isLike(wanted)
            || wanted.family() == ColumnType.Family.TEXT
            || (column.isInferredText() && wanted.name().equals("uuid"))
        : found.satisfies(wanted);
  }

  private static String entry(String name, String type) {
    return type.equals(ANY) && !name.contains(SEPARATOR) ? name : name + SEPARATOR + type.strip();
  }

  private static String nameIn(String entry) {
    return entry.contains(SEPARATOR) ? entry.substring(0, entry.lastIndexOf(SEPARATOR)) : entry;
  }

  private static String typeIn(String entry) {
    return entry.contains(SEPARATOR)
        ? entry.substring(entry.lastIndexOf(SEPARATOR) + SEPARATOR.length())
        : ANY;
  }
}
