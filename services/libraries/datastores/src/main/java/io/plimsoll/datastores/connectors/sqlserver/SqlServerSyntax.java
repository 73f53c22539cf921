package io.plimsoll.datastores.connectors.sqlserver;

import io.plimsoll.datastores.connectors.warehouse.WarehouseSyntax;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.TypeFamily;
import java.util.List;

/** How Transact-SQL is written. */
final class SqlServerSyntax extends WarehouseSyntax {

  private static final String EXACT = " COLLATE Latin1_General_100_BIN2";

  SqlServerSyntax() {
    super(
        new TypeNames("NVARCHAR(MAX)", "FLOAT", "DECIMAL(20)", "DATETIME2", "DATETIMEOFFSET"),
        new SqlServerFailures());
  }

  @Override
  public String identifier(String name) {
    return "[" + name.replace("]", "]]") + "]";
  }

  @Override
  protected List<String> ownQuotes() {
    return List.of("\\[(?:[^]]++|]])*+]");
  }

  @Override
  public String literal(String text) {
    return "N" + super.literal(text);
  }

  /**
   * Text is compared exactly, whatever its collation. A timestamp is no time, but a row's version.
   */
  @Override
  public SourceColumn column(String name, String type, int jdbcType) {
    String sql = identifier(name);
    return switch (type) {
      case "bit" -> new SourceColumn(name, type, TypeFamily.NUMBER, cast(sql, "INT"));
      case "char", "nchar" ->
          new SourceColumn(name, type, TypeFamily.TEXT, text("RTRIM(" + sql + ")"));
      case "varchar", "text", "nvarchar", "ntext" ->
          new SourceColumn(name, type, TypeFamily.TEXT, text(sql));
      case "uniqueidentifier" ->
          new SourceColumn(
              name, type, TypeFamily.COMPARABLE, "LOWER(" + cast(sql, "CHAR(36)") + ")");
      case "datetimeoffset" -> new SourceColumn(name, type, TypeFamily.INSTANT, sql);
      case "timestamp" -> new SourceColumn(name, "rowversion", TypeFamily.OPAQUE, sql);
      case "xml", "json" -> new SourceColumn(name, type, TypeFamily.OPAQUE, sql);
      default -> super.column(name, type, jdbcType);
    };
  }

  @Override
  public String stored(SourceColumn column) {
    return identifier(column.name());
  }

  /** In this style times are ISO 8601, and floats keep their digits. */
  @Override
  public String text(String column) {
    return column.endsWith(EXACT)
        ? column
        : "CONVERT(%s, %s, 126)%s".formatted(types.text(), column, EXACT);
  }

  @Override
  protected String millis(String time) {
    return "DATEDIFF_BIG(millisecond, %s, CAST(SWITCHOFFSET(%s, 0) AS DATETIME2))"
        .formatted(cast("'1970-01-01'", types.localTime()), cast(time, types.instant()));
  }

  /** New in SQL Server 2025. */
  @Override
  public String finds(String text, String pattern) {
    return "REGEXP_LIKE(%s, %s)".formatted(text, literal(pattern));
  }

  @Override
  public String count() {
    return "COUNT_BIG";
  }

  @Override
  public String limit(long rows) {
    return "ORDER BY (SELECT NULL) " + limitOrdered(rows);
  }

  @Override
  public String limitOrdered(long rows) {
    return "OFFSET 0 ROWS FETCH NEXT " + rows + " ROWS ONLY";
  }

  /** Unlike LEN, this counts spaces at the end. */
  @Override
  public String length(String text) {
    return "(DATALENGTH(" + cast(text, types.text()) + ") / 2)";
  }

  /** Without a seed that changes, RAND gives all rows one number. */
  @Override
  public String random() {
    return "RAND(CHECKSUM(NEWID()))";
  }

  @Override
  public String logOfSize(String number, SourceColumn column) {
    return "LOG(ABS(" + approximate(number) + "))";
  }
}
