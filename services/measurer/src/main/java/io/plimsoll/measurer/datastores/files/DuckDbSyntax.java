package io.plimsoll.measurer.datastores.files;

import io.plimsoll.measurer.datastores.aggregates.Field;
import io.plimsoll.measurer.datastores.aggregates.Session;
import io.plimsoll.measurer.datastores.aggregates.Syntax;
import java.sql.SQLException;
import java.util.List;

/** How DuckDB's SQL is written, and what its types are. */
public final class DuckDbSyntax implements Syntax {
  public static Field.Family family(String type) {
    if (type.matches("U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\\([0-9, ]+\\)")) {
      return Field.Family.NUMBER;
    }
    return switch (type) {
      case "DATE" -> Field.Family.DATE;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> Field.Family.LOCAL_TIME;
      case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS" -> Field.Family.INSTANT;
      case "VARCHAR" -> Field.Family.TEXT;
      default ->
          type.matches("(?s).*(JSON|VARIANT|GEOMETRY).*")
              ? Field.Family.OPAQUE
              : Field.Family.COMPARABLE;
    };
  }

  /** Binds the source, and reads none of its rows. */
  public static List<Field> fields(Session session, String source) throws SQLException {
    return session.rows(
        "DESCRIBE SELECT * FROM " + source,
        row -> {
          String name = row.getString(1);
          String type = row.getString(2);
          return new Field(name, type, family(type), Literals.identifier(name));
        });
  }

  @Override
  public String text(String column) {
    return column;
  }

  @Override
  public String matches(String text, String pattern) {
    return "regexp_full_match(" + text + ", '" + pattern + "')";
  }

  @Override
  public String parse(String text, String type) {
    return "TRY_CAST(" + text + " AS " + type + ")";
  }

  @Override
  public String epochMillis(String time) {
    return "epoch_ms(" + time + ")";
  }

  @Override
  public String widestNumber() {
    return "DOUBLE";
  }

  @Override
  public boolean hasIndexes() {
    return false;
  }

  /** Each distinct count keeps a hash table for each thread, and all must fit in memory. */
  @Override
  public int profiledAtOnce() {
    return 8;
  }
}
