package io.plimsoll.measurer.datastores.files;

import io.plimsoll.core.containers.Description;
import io.plimsoll.measurer.datastores.aggregates.Field;
import io.plimsoll.measurer.datastores.aggregates.Session;
import io.plimsoll.measurer.datastores.aggregates.Source;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives files their columns, with real names and types. */
final class FileColumns {
  private static final Pattern RENAMED = Pattern.compile("(.*)_[0-9]+", Pattern.DOTALL);

  private FileColumns() {}

  /**
   * Every column, in its type.
   *
   * @param whole whether all rows decide the types of CSV and JSON, instead of the first ones
   */
  static Source all(Session session, FileSources files, boolean whole) throws SQLException {
    if (files.format() == Format.PARQUET) {
      return ofParquet(session, files);
    }
    Cells cells = Cells.all(session, files, whole);
    return typed(cells, cells.types(session, whole));
  }

  /** The columns that a name may mean, with times in CSV and JSON left as text, to be parsed. */
  static Source matching(Session session, FileSources files, String wanted) throws SQLException {
    if (files.format() == Format.PARQUET) {
      return ofParquet(session, files);
    }
    Cells cells = Cells.matching(session, files, wanted);
    return typed(
        cells,
        cells.types(session, /* whole= */ false).stream()
            .map(type -> type.isTime() ? CellType.VARCHAR : type)
            .toList());
  }

  private static Source typed(Cells cells, List<CellType> types) {
    List<Field> fields = new ArrayList<>();
    StringJoiner values = new StringJoiner(", ").add("1");
    for (int i = 0; i < types.size(); i++) {
      CellType type = types.get(i);
      String column = "value" + i;
      values.add(type.value(Cells.cell(i), cells.format()) + " AS " + column);
      fields.add(
          new Field(cells.names().get(i), type.sql(), DuckDbSyntax.family(type.sql()), column));
    }
    return new Source(
        Description.Kind.FILE, "(SELECT " + values + " FROM " + cells.sql() + ")", fields);
  }

  /** Of two names that differ only in case DuckDB numbers the second, which is undone here. */
  private static Source ofParquet(Session session, FileSources files) throws SQLException {
    List<Field> fields = DuckDbSyntax.fields(session, files.sql());
    if (fields.stream().anyMatch(field -> RENAMED.matcher(field.name()).matches())) {
      List<DataFile> all = files.groups().values().stream().flatMap(List::stream).toList();
      Set<String> stored =
          Set.copyOf(
              session.rows(
                  "SELECT DISTINCT name FROM parquet_schema(" + Literals.paths(all) + ")",
                  row -> row.getString(1)));
      fields = fields.stream().map(field -> asStored(field, stored)).toList();
    }
    return new Source(Description.Kind.FILE, files.sql(), fields);
  }

  private static Field asStored(Field field, Set<String> stored) {
    Matcher renamed = RENAMED.matcher(field.name());
    return !stored.contains(field.name()) && renamed.matches() && stored.contains(renamed.group(1))
        ? new Field(renamed.group(1), field.type(), field.family(), field.sql())
        : field;
  }
}
