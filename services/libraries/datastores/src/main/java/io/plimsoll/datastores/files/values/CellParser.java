package io.plimsoll.datastores.files.values;

import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.sql.TypeProblem;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the cells of one column are read.
 *
 * @param spelling null if they are taken as they are written
 * @param holdsValues whether they are numbers, times or flags, even if they must stay text. Then a
 *     marker such as n/a is NULL.
 */
public record CellParser(
    CellType type, @Nullable Spelling spelling, boolean holdsValues, TypeProblem.Doubt doubt) {
  public static final CellParser TEXT =
      new CellParser(CellType.VARCHAR, null, false, TypeProblem.Doubt.NONE);

  /** Of a column with nothing but markers. */
  public static final CellParser ONLY_NULLS =
      new CellParser(CellType.VARCHAR, null, true, TypeProblem.Doubt.NONE);

  public static CellParser of(CellType type, @Nullable Spelling spelling) {
    return new CellParser(type, spelling, true, TypeProblem.Doubt.NONE);
  }

  /** Text, until a setting or another value settles the doubt. */
  public static CellParser inDoubt(TypeProblem.Doubt doubt) {
    return new CellParser(
        CellType.VARCHAR,
        null,
        doubt == TypeProblem.Doubt.DECIMAL_MARK || doubt == TypeProblem.Doubt.DATE_ORDER,
        doubt);
  }

  /**
   * The cell in a plain spelling, or NULL if it is missing. A number of JSON's own stays as it is.
   */
  public static String respelt(String cell, Spelling spelling, CellSql cells) {
    return "CASE WHEN %s THEN NULL %sWHEN %s IS NOT NULL THEN %s END"
        .formatted(
            cells.isMissing(cell),
            cells.type() == FileType.JSON && spelling instanceof NumberSpelling
                ? "WHEN %1$s NOT LIKE '\"%%' THEN %1$s ".formatted(cell)
                : "",
            cell,
            spelling.respell(cells.text(cell)));
  }

  /**
   * An expression for the value. One that does not fit fails the statement.
   *
   * @param cell as {@link #respelt} gave it, if there is a spelling
   */
  public String value(String cell, CellSql cells) {
    CellSql own = spelling == null ? cells : CellSql.RESPELT;
    if (type != CellType.VARCHAR) {
      return type.value(cell, own.type(), own.isMissing(cell));
    }
    return holdsValues
        ? "CASE WHEN NOT %s THEN %s END".formatted(own.isMissing(cell), own.written(cell))
        : own.written(cell);
  }

  /**
   * What tells values apart, where their type may not: the versions 1.1 and 1.10. A whole number is
   * the same with and without decimals, since pandas adds them to a column that has a NULL.
   */
  public Optional<String> identity(String cell, CellSql cells) {
    return cells.type() == FileType.CSV && (type == CellType.DECIMAL || type == CellType.DOUBLE)
        ? Optional.of(
            ("CASE WHEN %1$s IS NULL THEN NULL WHEN %2$s = floor(%2$s) THEN regexp_replace(CAST(%2$s AS VARCHAR), '[.]0*$', '')"
                    + " ELSE regexp_replace(trim(%3$s), '^(-?)[.]', '\\10.') END")
                .formatted(
                    value(cell, cells), "TRY_CAST(" + cell + " AS " + type.sql() + ")", cell))
        : Optional.empty();
  }
}
