package io.plimsoll.datastores.files.values;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.spelling.DateSpellings;
import io.plimsoll.core.spelling.DecimalMark;
import io.plimsoll.core.spelling.NullMarkers;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.files.formats.FileType;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Expressions on a cell of one type of file. A JSON cell is its JSON text, quotes and all. */
public record CellSql(FileType type, FileFormat format) {
  /** Leading zeros, many digits and a plus before groups belong to codes and telephone numbers. */
  private static final String CODE = "[-+]?(0\\d|\\d{20})[\\d.,]*|\\+[\\d ]+";

  private static final String ADDRESS =
      "(1\\d\\d|2[0-4]\\d|25[0-5]|\\d\\d?)(\\.(1\\d\\d|2[0-4]\\d|25[0-5])){3}";

  /** Versions and the numbers of sections, such as 1.2.10. */
  private static final String OUTLINE = "(\\d\\d?[.-]\\d|\\d[.-]\\d\\d?)[.-]\\d\\d?";

  /** For cells that have been respelt, and so have no quotes. */
  public static final CellSql RESPELT = new CellSql(FileType.CSV, FileFormat.NONE);

  /** The cell, or NULL if it stands for that in any column. */
  public String unlessNull(String cell) {
    List<String> given = format.nulls();
    if (type == FileType.JSON && (given == null || given.isEmpty())) {
      return cell;
    }
    Stream<String> markers =
        Stream.concat(
            type == FileType.JSON
                ? Stream.empty()
                : Stream.of("", NullMarkers.ESCAPED, "\\" + NullMarkers.ESCAPED),
            requireNonNullElse(given, List.<String>of()).stream());
    return "CASE WHEN %s THEN NULL ELSE %s END".formatted(matches(cell, anyOf(markers)), cell);
  }

  /** Whether the cell stands for NULL among numbers or times. */
  public String isMissing(String cell) {
    return matches(cell, "(?i)" + anyOf(markers().stream()));
  }

  /** As a value of the type {@code VARCHAR}. */
  public String written(String cell) {
    return type == FileType.JSON ? "json_extract_string(" + cell + ", '$')" : cell;
  }

  /** Without padding, and for a number or a time without JSON's quotes and escapes. */
  public String text(String cell) {
    return "trim(%s, ' \t')"
        .formatted(
            type == FileType.JSON ? "replace(trim(%s, '\"'), '\\/', '/')".formatted(cell) : cell);
  }

  /** The name of its {@link CellKind}. */
  public String kind(String cell) {
    String text = text(cell);
    StringJoiner cases = new StringJoiner("\n", "CASE ", " ELSE 'TEXT' END");
    BiConsumer<String, CellKind> when =
        (test, kind) -> cases.add("WHEN %s THEN '%s'".formatted(test, kind));
    when.accept(CellType.BIGINT.fits(cell, type), CellKind.INTEGER);
    if (type == FileType.CSV) {
      when.accept(matches(text, "[-+]?[1-9]\\d{0,2}[.]\\d\\d0"), CellKind.POINT_OR_ROUND_THOUSANDS);
      when.accept(matches(text, "[-+]?[1-9]\\d{0,2}[.]\\d{3}"), CellKind.POINT_OR_THOUSANDS);
    } else {
      when.accept(CellType.JSON.fits(cell, type), CellKind.JSON);
    }
    when.accept(
        CellType.DOUBLE.fits(cell, type) + " AND NOT contains(" + cell + ", '.')",
        CellKind.FLOAT_WITHOUT_MARK);
    when.accept(CellType.DECIMAL.fits(cell, type), CellKind.DECIMAL);
    when.accept(CellType.DOUBLE.fits(cell, type), CellKind.DOUBLE);
    when.accept(CellType.BOOLEAN.fits(cell, type), CellKind.BOOLEAN);
    when.accept(
        isMissing(cell) + " AND " + matches(cell, "(?i)" + anyOf(NullMarkers.WORDS.stream())),
        CellKind.NULL_WORD);
    when.accept(isMissing(cell), CellKind.NULL_MARKER);
    when.accept(text + " = '-'", CellKind.DASH);
    when.accept("NOT regexp_matches(%s, '[0-9]')".formatted(cell), CellKind.TEXT);
    when.accept(CellType.DATE.fits(cell, type), CellKind.DATE);
    when.accept(CellType.TIMESTAMP.fits(cell, type), CellKind.TIMESTAMP);
    when.accept(CellType.INSTANT.fits(cell, type), CellKind.INSTANT);
    addRespelt(text, when);
    return cases.toString();
  }

  private void addRespelt(String text, BiConsumer<String, CellKind> when) {
    String isTime =
        "%s AND NOT %s"
            .formatted(
                matches(TimeSpelling.marked(text), DateSpellings.PATTERN), matches(text, OUTLINE));
    when.accept(
        isTime + " AND " + matches(text, "(\\D+ )?\\d\\d?[-/. ]+\\d\\d?[-/., ]+\\d.*"),
        CellKind.UNORDERED_TIME);
    when.accept(isTime, CellKind.SPELT_TIME);
    when.accept(matches(text, "(?i)\\d\\d?:\\d\\d(:[\\d.]+)?( ?[ap]m)?"), CellKind.TIME_OF_DAY);
    when.accept(matches(text, ADDRESS), CellKind.TEXT);
    when.accept(matches(text, CODE), type == FileType.CSV ? CellKind.DIGITS : CellKind.TEXT);
    String point = matches(text, DecimalMark.POINT.pattern());
    String comma = matches(text, DecimalMark.COMMA.pattern());
    if (type == FileType.JSON) {
      when.accept(point + " OR " + comma, CellKind.QUOTED_NUMBER);
      return;
    }
    when.accept(point + " AND NOT " + comma, CellKind.WITH_POINT);
    when.accept(comma + " AND NOT " + point, CellKind.WITH_COMMA);
    when.accept(point + " AND contains(" + text + ", '.')", CellKind.POINT_OR_THOUSANDS);
    when.accept(point + " AND contains(" + text + ", ',')", CellKind.COMMA_OR_THOUSANDS);
    when.accept(point, CellKind.WITHOUT_MARK);
  }

  /** A list that is given has been applied already, and is the whole list. */
  private List<String> markers() {
    return format.nulls() == null ? NullMarkers.ALL : List.of("");
  }

  private static String matches(String text, String pattern) {
    return DuckDbSyntax.INSTANCE.matches(text, pattern);
  }

  /**
   * A pattern for these texts with any padding. Each function in an expression takes a buffer for
   * each column, so one pattern is cheaper than trimming and comparing.
   */
  private String anyOf(Stream<String> texts) {
    String padding = type == FileType.JSON ? "[ \"]*" : "[ \\t]*";
    return texts
        .map(it -> it.replaceAll("[\\p{Punct}&&[^/]]", "\\\\$0"))
        .map(it -> it.matches("(\\\\-)?\\d+") ? it + "([.,]0+)?" : it)
        .map(it -> type == FileType.JSON ? it.replace("/", "\\\\?/") : it)
        .collect(joining("|", padding + "(", ")" + padding));
  }
}
