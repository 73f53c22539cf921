package io.plimsoll.datastores.connectors.sqlite;

import java.math.BigDecimal;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;
import org.sqlite.core.Codes;

/**
 * A sum that takes each real number for its shortest decimal, and rounds only at the end. Whole
 * numbers are never rounded: where SQLite's own sum overflows, this one is text.
 */
final class ExactSum extends Function.Aggregate {
  private @Nullable BigDecimal sum;
  private boolean real;
  private boolean infinite;

  @Override
  protected void xStep() throws SQLException {
    int type = value_type(0);
    if (type == Codes.SQLITE_INTEGER) {
      add(BigDecimal.valueOf(value_long(0)));
    } else if (type == Codes.SQLITE_FLOAT && Double.isFinite(value_double(0))) {
      real = true;
      add(BigDecimal.valueOf(value_double(0)));
    } else if (type != Codes.SQLITE_NULL) {
      infinite = true;
    }
  }

  @Override
  protected void xFinal() throws SQLException {
    if (infinite) {
      result(Double.POSITIVE_INFINITY);
    } else if (sum == null) {
      result();
    } else if (real) {
      result(sum.doubleValue());
    } else if (sum.toBigInteger().bitLength() < Long.SIZE) {
      result(sum.longValue());
    } else {
      result(sum.toPlainString());
    }
  }

  private void add(BigDecimal value) {
    sum = sum == null ? value : sum.add(value);
  }
}
