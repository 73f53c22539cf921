package io.plimsoll.datastores.connectors.warehouse;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.connectors.standard.StandardSyntax;
import io.plimsoll.datastores.databases.DatabaseError;
import io.plimsoll.datastores.databases.TableName;
import io.plimsoll.datastores.sql.IsoText;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TypeFamily;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The SQL that most warehouses share, for a session in UTC. Milliseconds are in floating point,
 * since several engines round the quotient of two exact numbers.
 */
public abstract class WarehouseSyntax implements SqlSyntax {

  /**
   * What an engine calls its types.
   *
   * @param wideInteger one in which no sum of integers overflows
   */
  public record TypeNames(
      String text, String floating, String wideInteger, String localTime, String instant) {}

  private static final Pattern INTEGER =
      Pattern.compile("(?i)u?(tiny|small|big)?int(eger|[1248]|16|32|64)?( unsigned)?");

  protected final TypeNames types;
  private final WarehouseFailures failures;

  protected WarehouseSyntax(TypeNames types, WarehouseFailures failures) {
    this.types = types;
    this.failures = failures;
  }

  /** Whole milliseconds since 1970, in any type of number. */
  protected abstract String millis(String time);

  /** A cast that gives NULL where it would fail, if the engine has one. */
  protected String tryCast(String text, String type) {
    return "TRY_CAST(%s AS %s)".formatted(text, type);
  }

  /** Patterns for the kinds of quotes that only this engine has. */
  protected List<String> ownQuotes() {
    return List.of();
  }

  public String identifier(String name) {
    return TableName.quoted(name);
  }

  /** Takes what the driver says of a column's type. */
  public SourceColumn column(String name, String type, int jdbcType) {
    return new SourceColumn(name, type, family(type, jdbcType), identifier(name));
  }

  protected TypeFamily family(String type, int jdbcType) {
    return jdbcType == Types.BINARY || jdbcType == Types.VARBINARY
        ? TypeFamily.OPAQUE
        : StandardSyntax.family(jdbcType);
  }

  /** Whether a type is a float of 32 bits. */
  protected boolean isSinglePrecision(String type) {
    return type.matches("(?i)real|float4|float32");
  }

  WarehouseFailures failures() {
    return failures;
  }

  @Override
  public String text(String column) {
    return cast(column, types.text());
  }

  @Override
  public String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** The text is first given a space, seconds, and an offset like +02:00. */
  @Override
  public String parse(String text, String type) {
    String timed =
        "CASE WHEN %2$s = 10 OR SUBSTRING(%1$s, 17, 1) = ':' THEN %1$s ELSE CONCAT(CONCAT(LEFT(%1$s, 16), ':00'), SUBSTRING(%1$s, 17, 6)) END"
            .formatted(text, length(text));
    if (!type.endsWith("ZONE")) {
      return tryCast("REPLACE(" + timed + ", 'T', ' ')", types.localTime());
    }
    String zoned =
        ("CASE WHEN %1$s LIKE '%%Z' THEN REPLACE(%2$s, 'Z', '+00:00') WHEN %1$s LIKE '%%:__' THEN %2$s"
                + " WHEN LEFT(RIGHT(%1$s, 3), 1) IN ('+', '-') THEN CONCAT(%2$s, ':00')"
                + " ELSE CONCAT(REPLACE(%2$s, RIGHT(%1$s, 5), LEFT(RIGHT(%1$s, 5), 3)), CONCAT(':', RIGHT(%1$s, 2))) END")
            .formatted(text, timed);
    return tryCast("REPLACE(" + zoned + ", 'T', ' ')", types.instant());
  }

  @Override
  public String epochMillis(String time) {
    return approximate(millis(time));
  }

  @Override
  public String date(LocalDate day) {
    return cast("'" + day + "'", "DATE");
  }

  @Override
  public String localTime(LocalDateTime time) {
    return cast("'" + IsoText.literal(time) + "'", types.localTime());
  }

  @Override
  public String instant(Instant time) {
    return cast(
        "'" + IsoText.literal(LocalDateTime.ofInstant(time, UTC)) + "+00:00'", types.instant());
  }

  @Override
  public String noTime(String type) {
    return cast("NULL", type.endsWith("ZONE") ? types.instant() : types.localTime());
  }

  @Override
  public String isFinite(String time) {
    return "1 = 1";
  }

  @Override
  public String widestNumber() {
    return types.floating();
  }

  @Override
  public String approximate(String number) {
    return cast(number, types.floating());
  }

  /** A plain cast turns the real number 0.1 into 0.10000000149, and its text may lack digits. */
  @Override
  public String number(SourceColumn column) {
    if (isSinglePrecision(column.type())) {
      String text = text(column.sql());
      return "CASE WHEN %s = %s THEN %s ELSE %s END"
          .formatted(
              tryCast(text, "REAL"), column.sql(), approximate(text), approximate(column.sql()));
    }
    return INTEGER.matcher(column.type()).matches()
        ? cast(column.sql(), types.wideInteger())
        : column.sql();
  }

  /** Each value follows its length, so that no two combinations are spelt alike. */
  @Override
  public String combination(List<String> columns) {
    return columns.stream()
        .map(
            column ->
                "CASE WHEN %s IS NULL THEN '-' ELSE CONCAT(CONCAT(%s, ':'), CONCAT(%s, ';')) END"
                    .formatted(column, text(length(text(column))), text(column)))
        .reduce("CONCAT(%s, %s)"::formatted)
        .orElseThrow();
  }

  @Override
  public String length(String text) {
    return "LENGTH(" + text + ")";
  }

  @Override
  public String random() {
    return "RAND()";
  }

  @Override
  public String optimizationFence() {
    return "";
  }

  @Override
  public boolean storesCommonTables() {
    return false;
  }

  /** Most of these engines generate code for a statement, which more aggregates make too long. */
  @Override
  public int aggregatesAtOnce() {
    return 250;
  }

  /** Each query reads a common table anew, in stages of its own, of which there is a limit. */
  @Override
  public int queriesAtOnce() {
    return 24;
  }

  /** The guard has seen to it that a condition is whole. */
  @Override
  public String compileOnly(String query) {
    return query;
  }

  @Override
  public Optional<String> compileError(SQLException failure) {
    DatabaseError error = failures.errorOf(failure);
    return error == DatabaseError.REJECTED || error == DatabaseError.GONE
        ? Optional.of(
            Text.shortened(
                failures
                    .words(String.valueOf(failure.getMessage()))
                    .strip()
                    .replaceFirst("[.;]$", ""),
                200))
        : Optional.empty();
  }

  protected static String cast(String value, String type) {
    return "CAST(%s AS %s)".formatted(value, type);
  }

  /** Between quotes, for an engine in which a backslash escapes what follows it. */
  protected static String escaped(String text, char quote) {
    return quote
        + text.replace("\\", "\\\\")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("" + quote, "\\x" + Integer.toHexString(quote))
        + quote;
  }
}
