package io.plimsoll.datastores.connectors.bigquery;

import io.plimsoll.datastores.connectors.warehouse.WarehouseFailures;
import io.plimsoll.datastores.databases.DatabaseError;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** BigQuery's driver gives failures no codes, so they are told by their words. */
final class BigQueryFailures implements WarehouseFailures {

  /** The first that is found decides. A failure to compile ends in its place in the statement. */
  private static final List<Map.Entry<Pattern, DatabaseError>> WORDINGS =
      List.of(
          wording("exceeded limit for bytes billed", DatabaseError.TOO_MANY_BYTES),
          wording("Access Denied", DatabaseError.FORBIDDEN),
          wording("Not found: (Table|Dataset|Project)", DatabaseError.GONE),
          wording(
              "invalid_grant|invalid authentication credentials|default credentials|No valid credentials",
              DatabaseError.LOGIN_REFUSED),
          wording("Resources exceeded", DatabaseError.OUT_OF_MEMORY),
          wording("Job execution was cancelled|Job timed out", DatabaseError.TIMED_OUT),
          wording("without a filter over column| at \\[\\d+:\\d+]", DatabaseError.REJECTED));

  @Override
  public DatabaseError errorOf(SQLException failure) {
    String message = failure.getMessage() + " " + ExceptionUtils.getRootCauseMessage(failure);
    return WORDINGS.stream()
        .filter(it -> it.getKey().matcher(message).find())
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseGet(() -> WarehouseFailures.byState(failure));
  }

  private static Map.Entry<Pattern, DatabaseError> wording(String pattern, DatabaseError error) {
    return Map.entry(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE), error);
  }
}
