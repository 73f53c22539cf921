package io.plimsoll.datastores.files.csv;

import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.files.formats.DataFile;
import java.util.List;
import java.util.stream.IntStream;

/** Finds a CSV file's header: its first row, unless the file shows that to be a title. */
final class CsvHeader {
  private static final int MAX_TITLE_ROWS = FileFormat.LAST_HEADER_ROW;

  private final DataFile file;
  private final List<CsvRow> rows;
  private final int usualWidth;
  private final int usualFilledWidth;

  private CsvHeader(DataFile file, CsvSample sample) {
    this.file = file;
    rows = sample.rows();
    usualWidth = sample.usual(CsvRow::width);
    usualFilledWidth = Math.max(2, sample.usual(CsvRow::filledWidth));
  }

  /** Takes a sample with at least one row, and fails if either of two could be the header. */
  static int positionIn(CsvSample sample, DataFile file) {
    return new CsvHeader(file, sample).position();
  }

  private int position() {
    if (rows.size() > 1 && rows.get(1).isRuled() && rows.get(0).width() == usualWidth) {
      return 0;
    }
    int full = firstFullRow();
    if (full < 0) {
      return ofOneColumn();
    }
    if (full == 0) {
      return belowWideTitles();
    }
    if (rows.get(full).hasNumber()) {
      // That is data, then, if a row above it can be a header that names too few columns.
      for (int above = full - 1; above >= 0; above--) {
        if (isShortHeader(above)) {
          return above;
        }
      }
      // A row of data may end in NULLs, and then looks like a padded title.
      if (rows.get(0).width() == usualWidth
          && !followsGap(full)
          && FirstRow.of(rows.subList(full, rows.size())) != FirstRow.HEADER) {
        return 0;
      }
    }
    if (full > 1 && isShortHeader(0) && headsNumbers(0) && !followsGap(full)) {
      throw ambiguous(full);
    }
    if (isSetOff(full) || headsNumbers(full) || followsPhrase(full)) {
      return full;
    }
    if (usualWidth == 1) {
      return ofOneColumn();
    }
    throw ambiguous(full);
  }

  private int firstFullRow() {
    return IntStream.range(0, Math.min(rows.size(), MAX_TITLE_ROWS))
        .filter(i -> rows.get(i).filledWidth() >= usualFilledWidth && !isComment(rows.get(i)))
        .findFirst()
        .orElse(-1);
  }

  /** In one column only an empty row sets a title off, and that may as well be an empty value. */
  private int ofOneColumn() {
    int notes = (int) rows.stream().takeWhile(CsvRow::isNote).count();
    // "# of orders" above a number is a header.
    if (notes > 0 && notes < rows.size() && !rows.get(notes).hasNumber()) {
      return notes;
    }
    if (rows.size() == 1 || !followsGap(1) || rows.get(1).hasNumber()) {
      return 0;
    }
    if (headsNumbers(1)) {
      return 1;
    }
    if (rows.get(0).startsWithPhrase()) {
      throw ambiguous(1);
    }
    return 0;
  }

  /** Titles can be as wide as a narrow table, such as "Sales, March" or "Exported,2026-03-04". */
  private int belowWideTitles() {
    CsvRow first = rows.get(0);
    if (rows.size() > 1 && (first.isProse() || first.isComment()) && headsNumbers(1)) {
      return 1;
    }
    for (int i = 1; i < Math.min(rows.size(), MAX_TITLE_ROWS); i++) {
      if (followsGap(i)
          && rows.get(i).filledWidth() >= usualFilledWidth
          && !rows.get(i).hasNumber()) {
        boolean firstIsTitle = first.hasNumber() || (first.isProse() && !rows.get(i).isProse());
        if (firstIsTitle && i == 1) {
          return i;
        }
        if (headsNumbers(i) && !headsNumbers(0)) {
          throw ambiguous(i);
        }
      }
    }
    if (!first.hasNumber() && namesNumberColumns(1)) {
      throw ambiguous(1);
    }
    return 0;
  }

  /** Whether a row has different words above columns of numbers, as no "n/a" in each would. */
  private boolean namesNumberColumns(int i) {
    if (!headsNumbers(i)) {
      return false;
    }
    CsvRow row = rows.get(i);
    List<CsvRow> below = rows.subList(i + 1, rows.size());
    return IntStream.range(0, row.width())
            .filter(
                column -> row.isFilled(column) && below.stream().allMatch(b -> b.isNumber(column)))
            .mapToObj(row.cells()::get)
            .distinct()
            .count()
        > 1;
  }

  private boolean isShortHeader(int i) {
    CsvRow row = rows.get(i);
    return row.filledWidth() > 1 && !row.hasNumber() && !row.isProse() && !isComment(row);
  }

  /** Whether the rows above are marked as titles: by a gap, by padding, or as comments. */
  private boolean isSetOff(int i) {
    return (followsGap(i) && usualWidth > 1)
        || rows.subList(0, i).stream()
            .allMatch(row -> isComment(row) || (row.filledWidth() == 1 && row.width() > 1));
  }

  /** Whether a row has only words, and the next has numbers. */
  private boolean headsNumbers(int i) {
    return i + 1 < rows.size() && !rows.get(i).hasNumber() && rows.get(i + 1).hasNumber();
  }

  /** Tells "Our customers" above "name,city" from "full name" above "Doe, Jane" or "1,5". */
  private boolean followsPhrase(int i) {
    CsvRow row = rows.get(i);
    return usualWidth > 1
        && rows.get(0).startsWithPhrase()
        && rows.subList(0, i).stream()
            .allMatch(above -> above.filledWidth() == 1 || above.isProse())
        && !row.isProse()
        && !row.hasNumber();
  }

  /** Whether an empty row stands above this one, in a file that does not put one after each. */
  private boolean followsGap(int i) {
    return gapAbove(i) > (i + 1 < rows.size() ? gapAbove(i + 1) : 0);
  }

  private long gapAbove(int i) {
    return rows.get(i).index() - rows.get(i - 1).index() - 1;
  }

  /** A header may start with # too, but is then as wide as the table. */
  private boolean isComment(CsvRow row) {
    return row.isComment() && row.width() != usualWidth;
  }

  private UnreadableException ambiguous(int other) {
    return file.failure(
        ("could have its header in row %1$s or, below a title, in row %2$s. Say which, as in"
                + " file_format: {header: %2$s}, or that it has none.")
            .formatted(rows.get(0).index() + 1, rows.get(other).index() + 1));
  }
}
