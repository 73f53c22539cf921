package io.plimsoll.catalog.backups;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.argument.NullArgument;
import org.jspecify.annotations.Nullable;

/** A column, in terms that SQLite, PostgreSQL and JSON share. */
record BackupColumn(String name, Type type, boolean generated) {
  enum Type {
    NUMBER(Types.BIGINT),
    FLAG(Types.BOOLEAN),
    TEXT(Types.VARCHAR),
    BYTES(Types.BINARY);

    private final int sqlType;

    Type(int sqlType) {
      this.sqlType = sqlType;
    }

    private static Type named(String declared) {
      return switch (declared.toLowerCase(Locale.ROOT)) {
        case "integer", "bigint", "int4", "int8", "bigserial" -> NUMBER;
        case "boolean", "bool" -> FLAG;
        case "text" -> TEXT;
        case "blob", "bytea" -> BYTES;
        default ->
            throw new IllegalStateException(
                "A backup cannot hold a column of the type " + declared);
      };
    }
  }

  static List<BackupColumn> allOf(Handle handle, String table) {
    return handle
        .createQuery("SELECT * FROM " + table + " LIMIT 0")
        .scanResultSet(
            (rows, context) -> {
              try (context) {
                ResultSetMetaData found = rows.get().getMetaData();
                List<BackupColumn> columns = new ArrayList<>();
                for (int at = 1; at <= found.getColumnCount(); at++) {
                  columns.add(
                      new BackupColumn(
                          found.getColumnName(at),
                          Type.named(found.getColumnTypeName(at)),
                          found.isAutoIncrement(at)));
                }
                return columns;
              }
            });
  }

  @Nullable Object read(ResultSet row) throws SQLException {
    if (row.getObject(name) == null) {
      return null;
    }
    return switch (type) {
      case NUMBER -> row.getLong(name);
      case FLAG -> row.getBoolean(name);
      case TEXT -> row.getString(name);
      case BYTES -> Base64.getEncoder().encodeToString(row.getBytes(name));
    };
  }

  /** What to bind for a value from a file. */
  Object argumentOf(@Nullable Object value) {
    if (value == null) {
      return new NullArgument(type.sqlType);
    }
    try {
      return switch (type) {
        case NUMBER -> ((Number) value).longValue();
        case FLAG -> (Boolean) value;
        case TEXT -> (String) value;
        case BYTES -> Base64.getDecoder().decode((String) value);
      };
    } catch (ClassCastException | IllegalArgumentException e) {
      throw BackupReader.damaged("a value does not fit the column " + name);
    }
  }
}
