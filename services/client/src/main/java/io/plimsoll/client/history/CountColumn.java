package io.plimsoll.client.history;

import io.plimsoll.core.spelling.NullMarkers;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;

/** Reads a column of row counts. */
final class CountColumn {
  private CountColumn() {}

  /** Whether the cell is empty, or is what some program writes for an empty one. */
  static boolean isMissing(CsvCell cell) {
    return NullMarkers.includes(cell.text());
  }

  /**
   * One count for each cell.
   *
   * @param delimiter the file's
   * @throws InvalidInputException if a cell is not exactly one whole number from zero up
   */
  static List<Long> read(List<CsvCell> cells, char delimiter) {
    List<Long> counts = readChanges(cells, delimiter);
    for (int i = 0; i < cells.size(); i++) {
      if (counts.get(i) < 0) {
        throw cells
            .get(i)
            .invalid("is negative. Give the day's total number of rows, not its change");
      }
    }
    return counts;
  }

  /** As {@link #read}, but a number may be negative. */
  static List<Long> readChanges(List<CsvCell> cells, char delimiter) {
    Iterator<BigDecimal> numbers = NumberColumn.read(cells, delimiter, false).iterator();
    return cells.stream().map(cell -> whole(cell, numbers.next())).toList();
  }

  private static long whole(CsvCell cell, BigDecimal number) {
    if (number.signum() != 0 && number.scale() < 0) {
      throw cell.invalid(
          "has lost its last digits. Format the column as a whole number, and save it again");
    }
    if (number.stripTrailingZeros().scale() > 0) {
      throw cell.invalid("is not a whole number, as a number of rows must be");
    }
    try {
      return number.longValueExact();
    } catch (ArithmeticException e) {
      throw cell.invalid("is too large for a number of rows");
    }
  }
}
