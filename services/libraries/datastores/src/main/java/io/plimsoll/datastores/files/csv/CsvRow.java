package io.plimsoll.datastores.files.csv;

import io.plimsoll.core.spelling.DateSpellings;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A row of a CSV file.
 *
 * @param index how many rows come before it, empty ones included
 * @param wellQuoted whether each quoted cell in it is closed, and ends there
 * @param isEnded whether a line break follows it
 * @param isQuoted whether it starts with a quote
 */
record CsvRow(
    long index, List<String> cells, boolean wellQuoted, boolean isEnded, boolean isQuoted) {
  /** What an empty cell may hold: white space, and the end-of-file mark of DOS. */
  static final String BLANKS = " \t\r\n\032";

  private static final Pattern DATE =
      Pattern.compile(DateSpellings.PATTERN, Pattern.CASE_INSENSITIVE);

  /** Not what a number is, but what no name is. */
  private static final Pattern FIGURE =
      Pattern.compile("[-+(\\p{Sc} ]*+\\.?\\d[-+\\d.,:/%)'TZeE\\p{Sc}\\h]*+");

  /** The number of cells up to the last one that is filled; zero for an empty row. */
  int filledWidth() {
    int reach = cells.size();
    while (reach > 0 && !isFilled(reach - 1)) {
      reach--;
    }
    return reach;
  }

  int width() {
    return cells.size();
  }

  /** The cells as column names: a blank one is named by its place, a repeated one numbered. */
  List<String> asNames() {
    Set<String> names = new LinkedHashSet<>();
    for (String cell : cells) {
      String name = cell.isBlank() ? "column" + (names.size() + 1) : cell.strip();
      String unique = name;
      for (int repeat = 2; !names.add(unique); repeat++) {
        unique = name + "_" + repeat;
      }
    }
    return List.copyOf(names);
  }

  boolean isFilled(int column) {
    return column < width() && cells.get(column).chars().anyMatch(c -> BLANKS.indexOf(c) < 0);
  }

  boolean isNumber(int column) {
    return column < width() && (FIGURE.matcher(cells.get(column)).matches() || isDate(column));
  }

  boolean isDate(int column) {
    return DATE.matcher(text(column)).matches();
  }

  /** A cell without its padding, which is empty if the row is too short. */
  String text(int column) {
    return column < width() ? cells.get(column).replace("\uFEFF", "").strip() : "";
  }

  /** Whether it is a line of dashes, as SQL shells draw one below the header. */
  boolean isRuled() {
    return String.join("", cells).matches("[-+=: ]*--[-+=: ]*");
  }

  /** Whether it has the same names as a header, in any letter case. */
  boolean repeats(List<String> header) {
    return width() == header.size()
        && IntStream.range(0, width())
            .allMatch(i -> text(i).equalsIgnoreCase(header.get(i).strip()));
  }

  boolean isOneLine() {
    return wellQuoted
        && cells.stream().noneMatch(cell -> cell.contains("\n") || cell.contains("\r"));
  }

  /** Whether this is a remark or Excel's separator line, whatever the width of the table. */
  boolean isNote() {
    return cells.get(0).startsWith("# ") || cells.get(0).matches("sep=.?");
  }

  boolean hasNumber() {
    return IntStream.range(0, width()).anyMatch(this::isNumber);
  }

  /** Whether a space follows a separator, as it does in a sentence. */
  boolean isProse() {
    return cells.stream().skip(1).anyMatch(cell -> cell.startsWith(" ") && !cell.isBlank());
  }

  boolean startsWithPhrase() {
    return cells.get(0).strip().contains(" ");
  }

  boolean isComment() {
    return cells.get(0).startsWith("#");
  }
}
