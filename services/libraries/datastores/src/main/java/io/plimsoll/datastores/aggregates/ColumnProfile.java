package io.plimsoll.datastores.aggregates;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TypeFamily;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** One column's statistics. The least, the greatest and the mean are those of its finite values. */
final class ColumnProfile {
  /** How many aggregates each column has. */
  static final int WIDTH = 5;

  private static final MathContext SHOWN = new MathContext(76);

  /** As many digits as a double is sure of. */
  private static final MathContext MEAN = new MathContext(15);

  private ColumnProfile() {}

  static String aggregates(SourceColumn field, SqlSyntax syntax) {
    String number =
        "CASE WHEN %s THEN %s END".formatted(syntax.isFiniteNumber(field.sql()), field.sql());
    String time = "CASE WHEN %s THEN %s END".formatted(syntax.isFinite(field.sql()), field.sql());
    String range =
        switch (field.family()) {
          case NUMBER ->
              "min(%1$s), max(%1$s), avg(CAST(%1$s AS %2$s))"
                  .formatted(number, syntax.widestNumber());
          case DATE, LOCAL_TIME, INSTANT ->
              "%s, %s, NULL"
                  .formatted(
                      syntax.epochMillis("min(" + time + ")"),
                      syntax.epochMillis("max(" + time + ")"));
          case TEXT, COMPARABLE, OPAQUE -> "NULL, NULL, NULL";
        };
    String distinct =
        field.family() == TypeFamily.OPAQUE
            ? "NULL"
            : syntax.count() + "(DISTINCT " + field.identity() + ")";
    return "%s(%s), %s, %s".formatted(syntax.count(), field.sql(), distinct, range);
  }

  static ContainerDescription.Statistics read(
      SourceColumn field, long rows, ResultSet row, int first) throws SQLException {
    String distinct = row.getString(first + 1);
    return new ContainerDescription.Statistics(
        rows - row.getLong(first),
        distinct == null ? null : Long.valueOf(distinct),
        shown(field, row.getString(first + 2), SHOWN),
        shown(field, row.getString(first + 3), SHOWN),
        shown(field, row.getString(first + 4), MEAN));
  }

  private static @Nullable String shown(
      SourceColumn field, @Nullable String text, MathContext digits) {
    // A mean of finite numbers can still overflow.
    if (text == null || text.contains("Inf") || text.equals("NaN")) {
      return null;
    }
    BigDecimal value = new BigDecimal(text, digits).stripTrailingZeros();
    return switch (field.family()) {
      case DATE -> LocalDate.ofInstant(instant(value), UTC).toString();
      case LOCAL_TIME -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(instant(value).atOffset(UTC));
      case INSTANT -> instant(value).toString();
      case NUMBER, TEXT, COMPARABLE, OPAQUE ->
          Math.abs(value.scale()) > SHOWN.getPrecision() ? value.toString() : value.toPlainString();
    };
  }

  private static Instant instant(BigDecimal millis) {
    return Instant.ofEpochMilli(millis.longValue());
  }
}
