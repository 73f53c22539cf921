package io.plimsoll.datastores.connectors.clickhouse;

import io.plimsoll.datastores.connectors.warehouse.WarehouseFailures;
import io.plimsoll.datastores.databases.DatabaseError;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** ClickHouse's failures, by the number with which their text starts. */
final class ClickHouseFailures implements WarehouseFailures {

  private static final Pattern CODE = Pattern.compile("Code: (\\d{1,4})\\. (?:DB::Exception: )?");

  @Override
  public DatabaseError errorOf(SQLException failure) {
    Matcher code = CODE.matcher(String.valueOf(failure.getMessage()));
    if (!code.find()) {
      return WarehouseFailures.byState(failure);
    }
    return switch (Integer.parseInt(code.group(1))) {
      // Syntax, names, functions, their arguments and types, aggregates and patterns.
      case 42, 43, 46, 47, 59, 62, 184, 215, 386, 427 -> DatabaseError.REJECTED;
      case 60, 81 -> DatabaseError.GONE;
      case 159, 160, 394 -> DatabaseError.TIMED_OUT;
      case 164, 452 -> DatabaseError.SETTINGS_REFUSED;
      case 192, 193, 194, 516 -> DatabaseError.LOGIN_REFUSED;
      case 202 -> DatabaseError.NO_SPARE_CONNECTION;
      case 241 -> DatabaseError.OUT_OF_MEMORY;
      case 307 -> DatabaseError.TOO_MANY_BYTES;
      case 497 -> DatabaseError.FORBIDDEN;
      default -> DatabaseError.RAISED;
    };
  }

  /** The rest repeats the whole statement, and ends in the server's version and the query's id. */
  @Override
  public String words(String message) {
    return WarehouseFailures.super
        .words(message)
        .replaceFirst("^.*?" + CODE.pattern(), "")
        .replaceFirst("(?i)(:? in scope|\\. Expected|\\. Look at|: while| \\([A-Z_]+\\) ).*", "");
  }
}
