package io.plimsoll.datastores.files.values;

import io.plimsoll.core.spelling.DecimalMark;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;

/** Numbers with a decimal mark, and perhaps with marks between their thousands. */
public record NumberSpelling(DecimalMark mark) implements Spelling {
  private static final String PLAIN =
      """
      CASE WHEN regexp_full_match(%1$s, %2$s) THEN CASE WHEN regexp_matches(%1$s, %3$s) THEN '-' ELSE '' END
        || replace(regexp_replace(%1$s, %4$s, '', 'g'), ',', '.')
        WHEN regexp_full_match(%1$s, 'NaN|-?[Ii]nf(inity)?') THEN %1$s ELSE '?' END\
      """;

  @Override
  public String respell(String text) {
    return PLAIN.formatted(
        text,
        DuckDbLiterals.text(mark.pattern()),
        DuckDbLiterals.text(DecimalMark.NEGATIVE),
        DuckDbLiterals.text(mark.padding()));
  }
}
