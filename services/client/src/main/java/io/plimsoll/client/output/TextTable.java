package io.plimsoll.client.output;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lays out text for a person to read. */
public final class TextTable {
  private static final String GAP = "  ";

  private TextTable() {}

  /** A line of headings and one for each row, or nothing at all if there are no rows. */
  public static <T> List<String> of(
      List<String> headings, List<T> rows, Function<T, List<String>> cells) {
    return rows.isEmpty()
        ? List.of()
        : aligned(Stream.concat(Stream.of(headings), rows.stream().map(cells)).toList());
  }

  /** Pads the cells into columns. The last is left ragged, so a sentence belongs there. */
  public static List<String> aligned(List<List<String>> rows) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < widths.length; column++) {
        widths[column] = Math.max(widths[column], width(printable(row.get(column))));
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        String cell = printable(row.get(column));
        line.append(cell).append(" ".repeat(widths[column] - width(cell))).append(GAP);
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }

  /** One line, without the characters that would drive a terminal or reorder what it shows. */
  public static String printable(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || c == '\t' || c == 0x2028 || c == 0x2029) {
        shown.append(' ');
      } else if (!Character.isISOControl(c) && !changesDirection(c)) {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  /** Such as "1 day" or "1,200 days". */
  public static String counted(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  private static boolean changesDirection(char c) {
    return (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
