package io.plimsoll.datastores.files.tables;

import static java.util.Objects.requireNonNull;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.tables.TableColumn;
import io.plimsoll.datastores.tables.TableType;
import java.sql.Array;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node of a Parquet file's schema, and the SQL that turns its values into a table's.
 *
 * @param type in DuckDB's words; empty for a group
 */
record StoredField(String name, @Nullable Integer id, String type, List<StoredField> children) {
  private static final String SCHEMAS =
      """
      SELECT list(file_name), nodes FROM (
        SELECT file_name, list(concat_ws(chr(9), coalesce(num_children, 0), coalesce(field_id::VARCHAR, ''),
          coalesce(duckdb_type, ''), name) ORDER BY column_id) AS nodes
        FROM parquet_schema(%s) GROUP BY file_name)
      GROUP BY nodes
      """;

  /** The root of each file's schema, by its local path. Their footers must be staged. */
  static Map<String, StoredField> rootsOf(SqlSession session, List<DataFile> files)
      throws SQLException {
    Map<String, StoredField> roots = new HashMap<>();
    session
        .rows(
            SCHEMAS.formatted(DataFile.sqlList(files)),
            row -> Map.entry(texts(row.getArray(1)), parse(texts(row.getArray(2)).iterator())))
        .forEach(alike -> alike.getKey().forEach(path -> roots.put(path, alike.getValue())));
    return roots;
  }

  boolean hasIds() {
    return children.stream().anyMatch(it -> it.id != null);
  }

  /** Empty if the file was written without the column. */
  Optional<StoredField> find(TableColumn column) {
    return children.stream()
        .filter(
            column.fieldId() != null && hasIds()
                ? it -> requireNonNull(column.fieldId()).equals(it.id)
                : it -> column.storedNames().stream().anyMatch(it.name::equalsIgnoreCase))
        .findFirst();
  }

  /** An expression for a column of a table, given one for this group of fields. */
  String valueOf(TableColumn column, String group) {
    return find(column)
        .map(it -> it.as(column.type(), group + "." + DuckDbLiterals.identifier(it.name), 0))
        .orElseGet(() -> constant(column.type(), literal(column.initialValue())));
  }

  /** A value that the log has as text. */
  static String constant(TableType type, String text) {
    if (type instanceof TableType.Opaque) {
      return "NULL";
    }
    return type.sql().equals("BLOB")
        ? "encode(CAST(" + text + " AS VARCHAR))"
        : "CAST(%s AS %s)".formatted(text, type.sql());
  }

  static String literal(@Nullable String text) {
    return text == null ? "NULL" : DuckDbLiterals.text(text);
  }

  /** Each level of nesting has a name of its own for its elements. */
  private String as(TableType wanted, String value, int depth) {
    String each = "plimsoll_element" + depth;
    if (wanted instanceof TableType.Struct struct) {
      StringJoiner fields = new StringJoiner(", ");
      for (TableColumn field : struct.fields()) {
        fields.add(DuckDbLiterals.identifier(field.name()) + " := " + fieldOf(field, value, depth));
      }
      return "CASE WHEN %s IS NOT NULL THEN struct_pack(%s) END".formatted(value, fields);
    }
    if (wanted instanceof TableType.ListOf list) {
      return "list_transform(%s, lambda %s: %s)"
          .formatted(value, each, element().as(list.element(), each, depth + 1));
    }
    if (wanted instanceof TableType.MapOf map) {
      List<StoredField> entry = children.get(0).children;
      return "map_from_entries(list_transform(map_entries(%s), lambda %s: {'key': %s, 'value': %s}))"
          .formatted(
              value,
              each,
              entry.get(0).as(map.key(), each + "['key']", depth + 1),
              entry.get(1).as(map.value(), each + "['value']", depth + 1));
    }
    if (wanted instanceof TableType.Opaque || type.equals(wanted.sql())) {
      return value;
    }
    // A cast would escape the bytes of text that is not marked as such.
    return type.equals("BLOB") && wanted.sql().equals("VARCHAR")
        ? "decode(" + value + ")"
        : "CAST(%s AS %s)".formatted(value, wanted.sql());
  }

  private String fieldOf(TableColumn field, String struct, int depth) {
    return find(field)
        .map(it -> it.as(field.type(), struct + "[" + DuckDbLiterals.text(it.name) + "]", depth))
        .orElseGet(() -> constant(field.type(), literal(field.initialValue())));
  }

  /** In lists of old writers, the repeated node is itself the element. */
  private StoredField element() {
    if (children.isEmpty()) {
      return this;
    }
    StoredField repeated = children.get(0);
    return repeated.children.size() != 1
            || repeated.name.equals("array")
            || repeated.name.equals(name + "_tuple")
        ? repeated
        : repeated.children.get(0);
  }

  private static StoredField parse(Iterator<String> nodes) {
    String[] node = nodes.next().split("\t", 4);
    List<StoredField> children = new ArrayList<>();
    for (int left = Integer.parseInt(node[0]); left > 0; left--) {
      children.add(parse(nodes));
    }
    return new StoredField(
        node[3], node[1].isEmpty() ? null : Integer.valueOf(node[1]), node[2], children);
  }

  private static List<String> texts(Array array) throws SQLException {
    return Stream.of((Object[]) array.getArray()).map(String::valueOf).toList();
  }
}
