package io.plimsoll.measurer.datastores.files;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A row of a CSV file.
 *
 * @param index how many rows come before it, empty ones included
 * @param wellQuoted whether each quoted cell in it is closed, and ends there
 */
record CsvRow(long index, List<String> cells, boolean wellQuoted) {
  private static final Pattern NUMBER_OR_DATE =
      Pattern.compile("[-+(\\p{Sc} ]*+\\.?\\d[-+\\d.,:/%)'TZeE\\p{Sc}\\h]*+");

  /** The number of cells up to the last one that is filled; zero for an empty row. */
  int reach() {
    int reach = cells.size();
    while (reach > 0 && cells.get(reach - 1).isBlank()) {
      reach--;
    }
    return reach;
  }

  int width() {
    return cells.size();
  }

  boolean hasNumber() {
    return cells.stream().anyMatch(NUMBER_OR_DATE.asMatchPredicate());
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
