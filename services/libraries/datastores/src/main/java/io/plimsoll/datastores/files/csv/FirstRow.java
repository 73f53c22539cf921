package io.plimsoll.datastores.files.csv;

import io.plimsoll.core.spelling.NullMarkers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What the first row of a table is, going by how its cells compare with those below them. */
enum FirstRow {
  /** It has a word above numbers or dates. */
  HEADER,
  /** It has only words, as have the rows below. */
  WORDS,
  /** It has numbers, dates or codes like those below. */
  DATA,
  UNCLEAR;

  private static final String NUMBER = "0";
  private static final String DATE = "00";
  private static final String YEAR = " *(19|20)\\d\\d *";

  /** Takes the rows from that one on. */
  static FirstRow of(List<CsvRow> rows) {
    CsvRow first = rows.get(0);
    List<CsvRow> below = rows.stream().skip(1).filter(row -> !row.repeats(first.cells())).toList();
    boolean headsValues = false;
    boolean recurs = first.width() == 1 && below.size() < rows.size() - 1;
    List<Integer> alike = new ArrayList<>();
    int years = 0;
    for (int place = 0; place < first.width(); place++) {
      int column = place;
      if (!hasValue(first, column)) {
        continue;
      }
      List<String> cells = new ArrayList<>();
      List<String> shapes = new ArrayList<>();
      for (CsvRow row : below) {
        if (hasValue(row, column)) {
          cells.add(row.cells().get(column));
          shapes.add(shapeOf(row, column));
        }
      }
      String cell = first.cells().get(column);
      String shape = shapeOf(first, column);
      if (cell.matches(YEAR) && cells.stream().noneMatch(it -> it.matches(YEAR))) {
        years++;
      } else if (below.isEmpty()
          ? first.isNumber(column)
          : shape.contains("0") && shapes.contains(shape)) {
        alike.add(column);
      } else {
        headsValues |= 2 * shapes.stream().filter(it -> it.matches("00?")).count() > shapes.size();
        recurs |= cells.contains(cell);
      }
    }
    if (headsValues || (years > 1 && alike.isEmpty())) {
      return alike.stream().anyMatch(first::isNumber) ? UNCLEAR : HEADER;
    }
    if (alike.isEmpty()) {
      return recurs || years > 0 ? UNCLEAR : WORDS;
    }
    return countsUp(first, alike) ? UNCLEAR : DATA;
  }

  /** As the hours or the ages above a table of crossed totals do. */
  private static boolean countsUp(CsvRow row, List<Integer> columns) {
    int from = columns.get(0);
    List<String> cells = row.cells().subList(from, row.width());
    return columns.size() > 1
        && columns.size() == cells.size()
        && cells.stream().allMatch(it -> it.matches("\\d{1,9}"))
        && IntStream.range(1, cells.size())
            .allMatch(i -> Integer.parseInt(cells.get(i - 1)) < Integer.parseInt(cells.get(i)));
  }

  private static boolean hasValue(CsvRow row, int column) {
    return row.isFilled(column) && !NullMarkers.includes(row.cells().get(column).strip());
  }

  private static String shapeOf(CsvRow row, int column) {
    if (row.isNumber(column)) {
      return row.isDate(column) ? DATE : NUMBER;
    }
    return row.cells().get(column).strip().replaceAll("\\d+", "0");
  }
}
