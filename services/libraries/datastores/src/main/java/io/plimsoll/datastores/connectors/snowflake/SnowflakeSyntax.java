package io.plimsoll.datastores.connectors.snowflake;

import io.plimsoll.datastores.connectors.warehouse.WarehouseSyntax;
import io.plimsoll.datastores.sql.TypeFamily;
import java.util.List;

/** How Snowflake's SQL is written. */
final class SnowflakeSyntax extends WarehouseSyntax {

  SnowflakeSyntax() {
    super(
        new TypeNames("VARCHAR", "DOUBLE", "NUMBER(38)", "TIMESTAMP_NTZ", "TIMESTAMP_LTZ"),
        new SnowflakeFailures());
  }

  @Override
  public String literal(String text) {
    return escaped(text, '\'');
  }

  /** The driver reports TIMESTAMP_LTZ as a plain TIMESTAMP, and nested values as text. */
  @Override
  protected TypeFamily family(String type, int jdbcType) {
    return switch (type.replace("_", "")) {
      case "TIMESTAMPLTZ", "TIMESTAMPTZ" -> TypeFamily.INSTANT;
      case "VARIANT", "OBJECT", "ARRAY", "MAP", "GEOGRAPHY", "GEOMETRY", "VECTOR" ->
          TypeFamily.OPAQUE;
      default -> super.family(type, jdbcType);
    };
  }

  /** A cast keeps a column's collation, and patterns cannot be used with one. */
  @Override
  public String text(String column) {
    return "COLLATE(%s, '')".formatted(super.text(column));
  }

  @Override
  protected String millis(String time) {
    return "DATE_PART(EPOCH_MILLISECOND, %s)".formatted(cast(time, types.instant()));
  }

  /** REGEXP_LIKE would have to match all of the text. */
  @Override
  public String finds(String text, String pattern) {
    return "REGEXP_INSTR(%s, %s) > 0".formatted(text, literal(pattern));
  }

  /** As text, floats would lose digits. */
  @Override
  public String combination(List<String> columns) {
    return "ARRAY_CONSTRUCT(" + String.join(", ", columns) + ")";
  }

  /** RANDOM alone is an integer of 64 bits. */
  @Override
  public String random() {
    return "UNIFORM(%s, %s, RANDOM())".formatted(approximate("0"), approximate("1"));
  }
}
