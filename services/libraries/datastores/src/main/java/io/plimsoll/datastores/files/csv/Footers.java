package io.plimsoll.datastores.files.csv;

import io.plimsoll.core.spelling.DecimalMark;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** The rows that people and programs put below a table, and that are none of its rows. */
final class Footers {
  /** The label of a row of totals. These patterns suit Java and RE2. */
  static final String TOTAL =
      "(?i) *((grand|overall) )?(totals?|totale|totaal|sum|summe|gesamt|合计|合計) *:? *";

  /** A comment, a code fence, a ruled line or the row count that a SQL shell prints. */
  static final String REMARK = "(# |```).*|[-+= ]*---[-+= ]*|\\(\\d+ rows?( affected)?\\)";

  /** Such as "Source: the shop". */
  static final String NOTE = "\\pL[\\pL ]*: .*";

  /** The label of a row of totals is among so many of its first cells. */
  static final int LABEL_CELLS = 3;

  /** Each value may have been rounded. */
  private static final double NEAR = 0.001;

  private static final Pattern TOTALS = Pattern.compile(TOTAL);

  private Footers() {}

  static boolean isLabelledTotal(CsvRow row) {
    return row.cells().stream().limit(LABEL_CELLS).anyMatch(cell -> TOTALS.matcher(cell).matches());
  }

  /** Whether a row has one cell, which is a remark, or a note where the table has numbers. */
  static boolean isNote(CsvRow row, CsvRow firstOfTable) {
    return row.filledWidth() == 1
        && (row.text(0).matches(REMARK) || (firstOfTable.isNumber(0) && row.text(0).matches(NOTE)));
  }

  /** Whether one of a row's numbers is the sum of those above it, from an earlier row on. */
  static boolean addsUp(CsvRow total, CsvRow first, CsvSplitter file) throws IOException {
    DecimalMark[] marks = DecimalMark.values();
    double[][] sums = new double[marks.length][total.width()];
    for (CsvRow row = file.next(); row.index() < total.index(); row = file.next()) {
      for (int mark = 0; mark < marks.length && row.index() >= first.index(); mark++) {
        for (int column = 0; column < total.width(); column++) {
          sums[mark][column] += numberIn(row, column, marks[mark]);
        }
      }
      var unused = file.hasNext();
    }
    for (int mark = 0; mark < marks.length; mark++) {
      for (int column = 0; column < total.width(); column++) {
        double stated = numberIn(total, column, marks[mark]);
        if (Math.abs(stated - sums[mark][column]) < NEAR * Math.abs(stated)) {
          return true;
        }
      }
    }
    return false;
  }

  private static double numberIn(CsvRow row, int column, DecimalMark mark) {
    return mark.read(row.text(column).replaceAll("\\p{Sc}", "").strip())
        .map(BigDecimal::doubleValue)
        .orElse(0.0);
  }
}
