package io.plimsoll.client.history;

import static java.util.Comparator.comparing;

import io.plimsoll.core.spelling.DecimalMark;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reads a column of numbers. The whole column settles whether 1.234 is above a thousand. */
final class NumberColumn {
  private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");

  private NumberColumn() {}

  /**
   * One number for each cell, with just the digits that were written.
   *
   * @param delimiter the file's; a semicolon is the sign of a place that writes decimal commas
   * @param fractions whether fractions are to be expected, so that a lone point starts one
   */
  static List<BigDecimal> read(List<CsvCell> cells, char delimiter, boolean fractions) {
    Set<DecimalMark> seen = EnumSet.noneOf(DecimalMark.class);
    List<Map<DecimalMark, BigDecimal>> readings = new ArrayList<>();
    for (CsvCell cell : cells) {
      Map<DecimalMark, BigDecimal> reading = readings(cell);
      if (reading.size() == 1) {
        seen.addAll(reading.keySet());
      }
      readings.add(reading);
    }
    List<BigDecimal> numbers = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      CsvCell cell = cells.get(i);
      Map<DecimalMark, BigDecimal> reading = readings.get(i);
      if (reading.size() > 1 && seen.size() == 1) {
        reading.keySet().retainAll(seen);
      } else if (reading.size() > 1
          && seen.isEmpty()
          && delimiter != ';'
          && (fractions || cell.text().contains(","))) {
        reading.remove(DecimalMark.COMMA);
      }
      numbers.add(only(cell, reading, fractions));
    }
    return numbers;
  }

  private static Map<DecimalMark, BigDecimal> readings(CsvCell cell) {
    if (DIGITS.matcher(cell.text()).matches()) {
      BigDecimal number = new BigDecimal(cell.text());
      return new EnumMap<>(Map.of(DecimalMark.POINT, number, DecimalMark.COMMA, number));
    }
    Map<DecimalMark, BigDecimal> readings = new EnumMap<>(DecimalMark.class);
    for (DecimalMark mark : DecimalMark.values()) {
      mark.read(cell.text()).ifPresent(number -> readings.put(mark, number));
    }
    if (readings.isEmpty()) {
      throw cell.invalid(
          "is not a number. Write it like 1234, or leave it empty for a day without a count");
    }
    return readings;
  }

  private static BigDecimal only(
      CsvCell cell, Map<DecimalMark, BigDecimal> reading, boolean fractions) {
    SortedSet<BigDecimal> numbers = new TreeSet<>(reading.values());
    if (numbers.size() > 1) {
      // The whole number comes first. A fourth decimal shows that the other is a fraction.
      List<String> both =
          numbers.stream()
              .sorted(comparing(BigDecimal::scale))
              .map(BigDecimal::toPlainString)
              .toList();
      throw cell.invalid(
          "is ambiguous: its mark may divide thousands or start a fraction, and no other value settles it. "
              + (fractions
                  ? "Write %s, or for a fraction %s0".formatted(both.get(0), both.get(1))
                  : "Write the counts without separators, like " + both.get(0)));
    }
    return numbers.first();
  }
}
