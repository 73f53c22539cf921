package io.plimsoll.datastores.connectors.trino;

import io.plimsoll.datastores.connectors.warehouse.WarehouseFailures;
import io.plimsoll.datastores.databases.DatabaseError;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** Trino's failures have a number and no SQLSTATE. */
final class TrinoFailures implements WarehouseFailures {

  /** A failure of the parser or the analyser tells its place in the statement. */
  private static final Pattern PLACE =
      Pattern.compile("^Query failed \\(#\\w+\\): line \\d+:\\d+: ");

  @Override
  public DatabaseError errorOf(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    boolean hasPlace = PLACE.matcher(message).find();
    return switch (failure.getErrorCode()) {
      case 0 ->
          message.contains("Authentication failed")
              ? DatabaseError.LOGIN_REFUSED
              : WarehouseFailures.byState(failure);
      case 3, 131075, 131077 -> DatabaseError.TIMED_OUT;
      case 4 -> DatabaseError.FORBIDDEN;
      case 44, 45, 46 -> DatabaseError.GONE;
      case 65545, 65548 -> DatabaseError.CONNECTION_LOST;
      case 131073, 131076, 131079 -> DatabaseError.OUT_OF_MEMORY;
      case 131081 -> DatabaseError.TOO_MANY_BYTES;
      default -> hasPlace ? DatabaseError.REJECTED : DatabaseError.RAISED;
    };
  }

  @Override
  public String words(String message) {
    return PLACE.matcher(WarehouseFailures.super.words(message)).replaceFirst("");
  }
}
