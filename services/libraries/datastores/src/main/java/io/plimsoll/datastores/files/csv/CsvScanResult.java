package io.plimsoll.datastores.files.csv;

import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileText;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a pass over all of a CSV file found. */
final class CsvScanResult {
  private static final int MAX_FOOTER_ROWS = 100;

  private final List<CsvRow> footer = new ArrayList<>();
  private final CsvStart start;
  private final CsvSyntax syntax;
  private final int named;
  private long rows;
  private boolean hasTotals;
  private @Nullable CsvRow first;
  private int width;
  private int narrowest = Integer.MAX_VALUE;
  private int widest;
  private boolean mayHaveMergedRows;
  private @Nullable CsvRow misquoted;
  private @Nullable CsvRow tooWide;
  private @Nullable CsvRow repeatedWord;
  private CsvRow last;

  private CsvScanResult(CsvStart start, CsvSyntax syntax, int named, Reader text)
      throws IOException {
    this.start = start;
    this.syntax = syntax;
    this.named = named;
    this.width = named;
    this.last = start.row();
    CsvSplitter splitter = new CsvSplitter(text, syntax);
    while (misquoted == null && splitter.hasNext()) {
      add(splitter.next());
    }
  }

  /**
   * Tries each way to quote, as the first rows may have shown none.
   *
   * @param named how many columns have names
   */
  static CsvScanResult of(CsvStart start, int named) throws IOException {
    CsvScanResult scan = pass(start, start.syntax(), named);
    if (scan.misquoted != null) {
      CsvScanResult other = pass(start, start.syntax().withOtherEscape(), named);
      scan = other.misquoted == null ? other : scan;
    }
    if ((scan.misquoted != null || scan.mayHaveMergedRows)
        && start.syntax().mayLackQuotes()
        && start.file().format().quote() == null) {
      CsvScanResult bare = pass(start, start.syntax().withoutQuotes(), named);
      // In a file that stops inside quotes, the lines are even too.
      boolean isCut =
          !bare.last.isEnded() && bare.last.cells().get(bare.last.width() - 1).matches("\"[^\"]*");
      scan = bare.narrowest == named && bare.widest == named && !isCut ? bare : scan;
    }
    scan.requireWhole();
    return scan;
  }

  CsvSyntax syntax() {
    return syntax;
  }

  /** The most cells in a row. */
  int width() {
    return width;
  }

  /** How many rows stand between the header and a footer. Null if there is no footer. */
  @Nullable Long rowsAboveFooter() {
    return footer.isEmpty() ? null : rows;
  }

  /** Why the rows can be counted, but their cells cannot be given to columns. */
  Optional<String> misfit() {
    String fix = " Correct the file, or name all its columns with file_format: {columns: [...]}.";
    if (tooWide != null) {
      return Optional.of(
          "has %s cells in row %s, but names for only %s. A separator may lack its quotes.%s"
              .formatted(tooWide.filledWidth(), tooWide.index() + 1, named, fix));
    }
    return widest > 0 && widest < filledNames()
        ? Optional.of(
            "has names for %s columns, but no row with over %s cells.%s"
                .formatted(named, widest, fix))
        : Optional.empty();
  }

  private static CsvScanResult pass(CsvStart start, CsvSyntax syntax, int named)
      throws IOException {
    return FileText.read(start.file(), text -> new CsvScanResult(start, syntax, named, text));
  }

  private void add(CsvRow row) {
    width = Math.max(width, row.width());
    if (!row.wellQuoted()) {
      misquoted = row;
    } else if (row.filledWidth() > 0
        && row.index() >= start.row().index() + (start.hasHeader() ? 1 : 0)) {
      // A table that has totals among its rows means the last to be one of them.
      if (named > 1
          && footer.size() < MAX_FOOTER_ROWS
          && ((first != null && !hasTotals && Footers.isTotal(row))
              || Footers.isNote(row, first))) {
        footer.add(row);
      } else {
        footer.forEach(this::addToTable);
        footer.clear();
        addToTable(row);
      }
    }
  }

  private void addToTable(CsvRow row) {
    first = first == null ? row : first;
    last = row;
    rows++;
    narrowest = Math.min(narrowest, row.width());
    widest = Math.max(widest, row.width());
    hasTotals |= Footers.isTotal(row);
    mayHaveMergedRows |= named > 1 && !row.isOneLine();
    if (tooWide == null && row.filledWidth() > named) {
      tooWide = row;
    }
    if (start.kind() == FirstRow.WORDS && named == 1 && row.repeats(start.row().cells())) {
      repeatedWord = row;
    }
  }

  private int filledNames() {
    return start.file().format().columns().isEmpty() ? start.row().filledWidth() : named;
  }

  private void requireWhole() {
    DataFile file = start.file();
    if (misquoted != null) {
      throw file.failure(
          ("has a quote that is misplaced or not closed within 2 MB, in row %s. The file may be cut"
                  + " short. If it never quotes its cells, set file_format: {quote: none}.")
              .formatted(misquoted.index() + 1));
    }
    if (!last.isEnded() && widest > 0 && last.width() < filledNames()) {
      throw file.failure(
          "stops in the middle of row %s, after %s of %s cells. It may be half written."
              .formatted(last.index() + 1, last.width(), named));
    }
    if (repeatedWord != null) {
      throw start.mayLackHeader("comes again in row " + (repeatedWord.index() + 1));
    }
  }
}
