package io.plimsoll.datastores.connectors.spark;

import io.plimsoll.datastores.connectors.warehouse.WarehouseFailures;
import io.plimsoll.datastores.databases.DatabaseError;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spark's failures, by the name of their error class. */
final class SparkFailures implements WarehouseFailures {

  private static final Pattern ERROR_CLASS = Pattern.compile("\\[([A-Z_]{5,})[A-Z_.]*] ");

  @Override
  public DatabaseError errorOf(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    Matcher errorClass = ERROR_CLASS.matcher(message);
    if (!errorClass.find()) {
      return message.matches(
              "(?s).*(Error validating the login|Invalid access token|\\b40[13]\\b[ :,]+(Unauthorized|Forbidden)).*")
          ? DatabaseError.LOGIN_REFUSED
          : WarehouseFailures.byState(failure);
    }
    return switch (errorClass.group(1)) {
      case "TABLE_OR_VIEW_NOT_FOUND", "SCHEMA_NOT_FOUND", "NO_SUCH_CATALOG_EXCEPTION" ->
          DatabaseError.GONE;
      case "INSUFFICIENT_PERMISSIONS" -> DatabaseError.FORBIDDEN;
      // Its text ends in the class's own SQLSTATE, which the driver may replace by one for all
      // failures.
      default -> message.contains("SQLSTATE: 42") ? DatabaseError.REJECTED : DatabaseError.RAISED;
    };
  }

  @Override
  public String words(String message) {
    Matcher errorClass = ERROR_CLASS.matcher(message);
    String rest = errorClass.find() ? message.substring(errorClass.end()) : message;
    return WarehouseFailures.super.words(rest).replaceFirst(" SQLSTATE: .*", "");
  }
}
