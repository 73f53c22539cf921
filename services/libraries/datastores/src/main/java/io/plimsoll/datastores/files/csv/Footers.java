package io.plimsoll.datastores.files.csv;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows that people and programs put below a table, and that are none of its rows. */
final class Footers {
  /** Matches all of the first cell of a row of totals, in Java and RE2. */
  static final String TOTAL =
      "(?i) *((grand|overall) )?(totals?|totale|totaal|sum|summe|gesamt|合计|合計) *:? *";

  /** A comment, a code fence, a ruled line or the row count that a SQL shell prints. */
  private static final Pattern REMARK =
      Pattern.compile("(# |```).*|[-+=:| ]+|\\(\\d+ rows?( affected)?\\)");

  private static final Pattern TOTALS = Pattern.compile(TOTAL);

  private Footers() {}

  static boolean isTotal(CsvRow row) {
    return row.cells().stream()
        .filter(cell -> !cell.isEmpty())
        .limit(1)
        .anyMatch(cell -> TOTALS.matcher(cell).matches());
  }

  /** Whether a row has one cell, which is a remark, or words where the table has numbers. */
  static boolean isNote(CsvRow row, @Nullable CsvRow firstOfTable) {
    return row.filledWidth() == 1
        && (REMARK.matcher(row.cells().get(0)).matches()
            || (firstOfTable != null
                && firstOfTable.isNumber(0)
                && row.startsWithPhrase()
                && !row.isNumber(0)));
  }
}
