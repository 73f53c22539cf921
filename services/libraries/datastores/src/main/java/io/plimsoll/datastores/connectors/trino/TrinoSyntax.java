package io.plimsoll.datastores.connectors.trino;

import io.plimsoll.datastores.connectors.warehouse.WarehouseSyntax;
import io.plimsoll.datastores.sql.TypeFamily;
import java.util.List;

/** How Trino's SQL is written. */
final class TrinoSyntax extends WarehouseSyntax {

  TrinoSyntax() {
    super(
        new TypeNames(
            "VARCHAR", "DOUBLE", "DECIMAL(20)", "TIMESTAMP(9)", "TIMESTAMP(9) WITH TIME ZONE"),
        new TrinoFailures());
  }

  @Override
  protected TypeFamily family(String type, int jdbcType) {
    return type.matches("uuid|ipaddress") ? TypeFamily.COMPARABLE : super.family(type, jdbcType);
  }

  @Override
  protected String millis(String time) {
    return "date_diff('millisecond', TIMESTAMP '1970-01-01 00:00:00 UTC', %s)".formatted(time);
  }

  /** A cast takes every form, once the time of day follows a space. */
  @Override
  public String parse(String text, String type) {
    return tryCast(
        "replace(" + text + ", 'T', ' ')",
        type.endsWith("ZONE") ? types.instant() : types.localTime());
  }

  @Override
  public String finds(String text, String pattern) {
    return "regexp_like(%s, %s)".formatted(text, literal(pattern));
  }

  @Override
  public String combination(List<String> columns) {
    return "ROW(" + String.join(", ", columns) + ")";
  }
}
