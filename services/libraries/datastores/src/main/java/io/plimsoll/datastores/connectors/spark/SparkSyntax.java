package io.plimsoll.datastores.connectors.spark;

import io.plimsoll.datastores.connectors.warehouse.WarehouseSyntax;
import io.plimsoll.datastores.sql.TypeFamily;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How Spark's SQL is written. Double quotes make text there, and not a name. */
final class SparkSyntax extends WarehouseSyntax {

  SparkSyntax() {
    super(
        new TypeNames("STRING", "DOUBLE", "DECIMAL(20)", "TIMESTAMP_NTZ", "TIMESTAMP"),
        new SparkFailures());
  }

  @Override
  public String identifier(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  @Override
  public String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\u0027").replace("${", "$\\{") + "'";
  }

  @Override
  protected TypeFamily family(String type, int jdbcType) {
    return switch (type.replaceFirst("(?s)[(< ].*", "")) {
      case "tinyint", "smallint", "int", "bigint", "float", "double", "decimal" ->
          TypeFamily.NUMBER;
      case "date" -> TypeFamily.DATE;
      case "timestamp_ntz" -> TypeFamily.LOCAL_TIME;
      case "timestamp" -> TypeFamily.INSTANT;
      case "string", "varchar", "char" -> TypeFamily.TEXT;
      case "boolean" -> TypeFamily.COMPARABLE;
      default -> TypeFamily.OPAQUE;
    };
  }

  @Override
  protected boolean isSinglePrecision(String type) {
    return type.equals("float");
  }

  @Override
  protected String millis(String time) {
    return "unix_millis(%s)".formatted(cast(time, "TIMESTAMP"));
  }

  @Override
  public String finds(String text, String pattern) {
    return text + " RLIKE " + literal(pattern);
  }

  @Override
  public String combination(List<String> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> "'c%s', %s".formatted(i, columns.get(i)))
        .collect(Collectors.joining(", ", "named_struct(", ")"));
  }
}
