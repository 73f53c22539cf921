package io.plimsoll.datastores.files.columns;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.files.values.CellType;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TypeFamily;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The type that takes the values which a column has in files of different types.
 *
 * @param zone that of the times which have none
 */
public record CommonType(String sql, boolean dropsNanoseconds, ZoneId zone) {
  /** What a statement fails with instead of rounding a value. */
  public static final String DIGITS_LOST = "A number does not fit the type that its files share";

  private static final int MOST_DIGITS = 38;
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
  private static final Set<TypeFamily> TIMES =
      Set.of(TypeFamily.DATE, TypeFamily.LOCAL_TIME, TypeFamily.INSTANT);

  static CommonType of(SqlSession session, List<String> stored, ZoneId zone) throws SQLException {
    List<String> types =
        stored.stream().filter(it -> !it.matches("\"?NULL\"?")).distinct().toList();
    Set<TypeFamily> families = types.stream().map(DuckDbSyntax::family).collect(toSet());
    if (types.size() <= 1 && !types.contains("TIMESTAMPTZ_NS")) {
      return new CommonType(types.isEmpty() ? stored.get(0) : types.get(0), false, zone);
    }
    if (TIMES.containsAll(families)) {
      return new CommonType(
          (families.contains(TypeFamily.INSTANT) ? CellType.INSTANT : CellType.TIMESTAMP).sql(),
          families.size() == 1 && types.stream().anyMatch(it -> it.endsWith("_NS")),
          zone);
    }
    if (families.equals(Set.of(TypeFamily.NUMBER))
        && types.stream().anyMatch(CommonType::isFloat)) {
      return new CommonType("DOUBLE", false, zone);
    }
    int scale = types.stream().mapToInt(CommonType::scaleOf).max().orElse(0);
    if (families.equals(Set.of(TypeFamily.NUMBER)) && scale > 0) {
      return new CommonType("DECIMAL(%s,%s)".formatted(MOST_DIGITS, scale), false, zone);
    }
    String union =
        types.stream().map(it -> "SELECT CAST(NULL AS " + it + ")").collect(joining(" UNION ALL "));
    return new CommonType(session.row("DESCRIBE " + union, row -> row.getString(2)), false, zone);
  }

  /** An expression for a file's column in this type. */
  String convert(SourceColumn column) {
    String value = column.sql();
    if (column.type().equals(sql)) {
      return value;
    }
    if (sql.equals(CellType.INSTANT.sql()) && column.family() != TypeFamily.INSTANT) {
      return "timezone(%s, CAST(%s AS TIMESTAMP))"
          .formatted(DuckDbLiterals.text(zone.getId()), value);
    }
    if (column.type().equals("FLOAT")
        || !(column.family() == TypeFamily.NUMBER || column.type().contains("DECIMAL("))
        || !(DuckDbSyntax.family(sql) == TypeFamily.NUMBER || sql.contains("DECIMAL("))) {
      return "CAST(%s AS %s)".formatted(DuckDbSyntax.INSTANCE.number(column), sql);
    }
    String converted = "TRY_CAST(%s AS %s)".formatted(value, sql);
    // A double prints as the shortest decimal that stands for it.
    String back = sql.equals("DOUBLE") ? "CAST(" + converted + " AS VARCHAR)" : converted;
    return "CASE WHEN TRY_CAST(%s AS %s) IS NOT DISTINCT FROM %s THEN %s ELSE error('%s') END"
        .formatted(back, column.type(), value, converted, DIGITS_LOST);
  }

  private static boolean isFloat(String type) {
    return type.equals("FLOAT") || type.equals("DOUBLE");
  }

  private static int scaleOf(String type) {
    Matcher decimal = DECIMAL.matcher(type);
    return decimal.matches() ? Integer.parseInt(decimal.group(2)) : 0;
  }
}
