package io.plimsoll.datastores.files.csv;

import static java.util.stream.Collectors.groupingBy;

import io.plimsoll.core.spelling.DecimalMark;
import io.plimsoll.core.spelling.NullMarkers;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the first row of a table is, going by how its cells compare with those below them. */
enum FirstRow {
  /** It has a name above numbers or dates. */
  HEADER,
  /** It has only words, as have the rows below. */
  WORDS,
  /** It has numbers, dates or codes like those below. */
  DATA,
  UNCLEAR;

  private static final String NUMBER = "0";
  private static final String DATE = "00";
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern CODE = Pattern.compile("\\S+@\\S+|[-\\p{XDigit}]{24,}|\\d[\\d.,]*");

  /** What one cell of the row suggests. */
  private enum Sign {
    NONE,
    NAME,
    VALUE,
    YEAR,
    /** It suits a value, but would not disprove a header. */
    ODD
  }

  /** Takes the rows from that one on. */
  static FirstRow of(List<CsvRow> rows) {
    CsvRow first = rows.get(0);
    List<CsvRow> below = rows.stream().skip(1).filter(row -> !row.repeats(first.cells())).toList();
    Map<Sign, List<Integer>> signs =
        IntStream.range(0, first.width())
            .boxed()
            .collect(groupingBy(at -> signOf(first, at, below)));
    List<Integer> values = signs.getOrDefault(Sign.VALUE, List.of());
    List<Integer> years = signs.getOrDefault(Sign.YEAR, List.of());
    if (signs.containsKey(Sign.NAME) || (values.isEmpty() && areNeighbours(first, years))) {
      return values.stream().anyMatch(first::isNumber) ? UNCLEAR : HEADER;
    }
    if (values.isEmpty()) {
      boolean recurs = first.width() == 1 && below.size() < rows.size() - 1;
      return recurs || !years.isEmpty() || signs.containsKey(Sign.ODD) ? UNCLEAR : WORDS;
    }
    return countsUp(first, values) ? UNCLEAR : DATA;
  }

  private static Sign signOf(CsvRow first, int column, List<CsvRow> below) {
    List<CsvRow> filled = below.stream().filter(row -> hasValue(row, column)).toList();
    Predicate<Predicate<CsvRow>> most =
        test -> 2 * filled.stream().filter(test).count() > filled.size();
    boolean headsValues = most.test(row -> shapeOf(row, column).matches(NUMBER + "|" + DATE));
    String cell = first.text(column);
    if (cell.equals(NullMarkers.ESCAPED)) {
      return Sign.VALUE;
    }
    if (!hasValue(first, column)) {
      // Only a column of row numbers commonly has no name.
      return headsValues && column > 0 ? Sign.ODD : Sign.NONE;
    }
    if (YEAR.matcher(cell).matches()
        && !most.test(row -> YEAR.matcher(row.text(column)).matches())) {
      return Sign.YEAR;
    }
    String shape = shapeOf(first, column);
    if (filled.isEmpty()
        ? shape.matches(NUMBER + "|" + DATE)
        : shape.contains("0") && most.test(row -> shapeOf(row, column).equals(shape))) {
      return Sign.VALUE;
    }
    if (headsValues) {
      return Sign.NAME;
    }
    return filled.stream().anyMatch(row -> row.text(column).equals(cell)) ? Sign.ODD : Sign.NONE;
  }

  /** Whether several years follow one another, up or down. */
  private static boolean areNeighbours(CsvRow row, List<Integer> years) {
    return years.size() > 1
        && IntStream.range(1, years.size())
            .map(
                i ->
                    Integer.parseInt(row.text(years.get(i)))
                        - Integer.parseInt(row.text(years.get(i - 1))))
            .allMatch(step -> step != 0 && Math.abs(step) <= 10);
  }

  /** As the hours above a table of crossed totals do, or the 0 that pandas puts above a series. */
  private static boolean countsUp(CsvRow row, List<Integer> columns) {
    List<BigDecimal> numbers =
        IntStream.range(columns.get(0), row.width())
            .mapToObj(at -> DecimalMark.POINT.read(row.text(at)))
            .flatMap(Optional::stream)
            .toList();
    return numbers.size() == row.width() - columns.get(0)
        && (numbers.size() > 1 || !row.isFilled(0))
        && IntStream.range(1, numbers.size())
            .allMatch(i -> numbers.get(i - 1).compareTo(numbers.get(i)) < 0);
  }

  private static boolean hasValue(CsvRow row, int column) {
    return row.isFilled(column) && !NullMarkers.includes(row.text(column));
  }

  private static String shapeOf(CsvRow row, int column) {
    String cell = row.text(column);
    if (Stream.of(DecimalMark.values()).anyMatch(mark -> mark.read(cell).isPresent())) {
      return NUMBER;
    }
    return row.isDate(column)
        ? DATE
        : "~" + CODE.matcher(cell).replaceAll("0").replaceAll("[A-Z]+", "A").replaceFirst("^-", "");
  }
}
