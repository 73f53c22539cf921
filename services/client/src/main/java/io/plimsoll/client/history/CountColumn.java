package io.plimsoll.client.history;

import io.plimsoll.core.input.InvalidInputException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reads a column of row counts. The whole column settles whether 1.234 is above a thousand. */
public final class CountColumn {
  private static final Set<String> NO_COUNT =
      Set.of("", "null", "\\n", "na", "n/a", "#n/a", "nan", "none");
  private static final Pattern NEGATIVE = Pattern.compile("[-−–(] ?\\d.*|\\d.*-");

  private CountColumn() {}

  /** Whether the cell is empty, or is what some program writes for an empty one. */
  public static boolean isMissing(Cell cell) {
    return NO_COUNT.contains(cell.text().toLowerCase(Locale.ROOT));
  }

  /**
   * One count for each cell.
   *
   * @param delimiter the file's; a semicolon is the sign of a place that writes decimal commas
   * @throws InvalidInputException if a cell is not exactly one whole number from zero up
   */
  public static List<Long> read(List<Cell> cells, char delimiter) {
    Set<DecimalMark> seen = EnumSet.noneOf(DecimalMark.class);
    List<Map<DecimalMark, BigDecimal>> readings = new ArrayList<>();
    for (Cell cell : cells) {
      Map<DecimalMark, BigDecimal> reading = readings(cell);
      if (reading.size() == 1) {
        seen.addAll(reading.keySet());
      }
      readings.add(reading);
    }
    List<Long> counts = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      Map<DecimalMark, BigDecimal> reading = readings.get(i);
      if (reading.size() > 1 && seen.size() == 1) {
        reading.keySet().retainAll(seen);
      } else if (reading.size() > 1 && seen.isEmpty() && delimiter != ';' && hasComma(cell)) {
        reading.remove(DecimalMark.COMMA);
      }
      counts.add(whole(cell, only(cell, reading)));
    }
    return counts;
  }

  private static boolean hasComma(Cell cell) {
    return cell.text().contains(",");
  }

  private static Map<DecimalMark, BigDecimal> readings(Cell cell) {
    Map<DecimalMark, BigDecimal> readings = new EnumMap<>(DecimalMark.class);
    for (DecimalMark mark : DecimalMark.values()) {
      mark.read(cell.text()).ifPresent(number -> readings.put(mark, number));
    }
    if (readings.isEmpty()) {
      throw cell.invalid(
          NEGATIVE.matcher(cell.text()).matches()
              ? "is negative. Give the day's total number of rows, not its change"
              : "is not a number. Write it like 1234, or leave it empty for a day without a count");
    }
    return readings;
  }

  private static BigDecimal only(Cell cell, Map<DecimalMark, BigDecimal> reading) {
    SortedSet<BigDecimal> numbers = new TreeSet<>(reading.values());
    if (numbers.size() > 1) {
      throw cell.invalid(
          ("is ambiguous: its mark may divide thousands or start a fraction, and no other value"
                  + " settles it. Write the counts without separators, like %s")
              .formatted(numbers.last().toPlainString()));
    }
    return numbers.first();
  }

  private static long whole(Cell cell, BigDecimal number) {
    if (number.signum() != 0 && number.scale() < 0) {
      throw cell.invalid(
          "has lost its last digits. Format the column as a whole number, and save it again");
    }
    if (number.stripTrailingZeros().scale() > 0) {
      throw cell.invalid("is not a whole number. Give the day's total number of rows");
    }
    try {
      return number.longValueExact();
    } catch (ArithmeticException e) {
      throw cell.invalid("is too large for a number of rows");
    }
  }
}
