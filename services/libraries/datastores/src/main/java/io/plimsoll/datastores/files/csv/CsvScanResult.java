package io.plimsoll.datastores.files.csv;

import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileText;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a pass over all of a CSV file found. */
final class CsvScanResult {
  private static final int MAX_FOOTER_ROWS = 100;

  private final List<CsvRow> footer = new ArrayList<>();
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final CsvStart start;
  private final CsvSyntax syntax;
  private final int named;
  private long rows;
  private boolean hasTotals;
  private @Nullable CsvRow first;
  private int width;
  private int narrowest = Integer.MAX_VALUE;
  private int widest;
  private long filled;
  private @Nullable CsvRow merged;
  private @Nullable CsvRow misquoted;
  private @Nullable CsvRow tooWide;
  private @Nullable UnreadableException fault;
  private CsvRow last;

  private CsvScanResult(CsvStart start, CsvSyntax syntax, int named, Reader text)
      throws IOException {
    this.start = start;
    this.syntax = syntax;
    this.named = named;
    this.width = named;
    this.last = start.row();
    names.addAll(start.row().asNames());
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
    if ((scan.misquoted != null || scan.merged != null)
        && start.syntax().mayLackQuotes()
        && start.file().format().quote() == null) {
      scan = scan.orWithoutQuotes();
    }
    scan.requireWhole();
    return scan;
  }

  /** Where lines of equal width show that the quotes are only text. */
  private CsvScanResult orWithoutQuotes() throws IOException {
    CsvScanResult bare = pass(start, syntax.withoutQuotes(), named);
    // In a file that stops inside quotes, the lines are even too.
    boolean isCut = !bare.last.isEnded() && bare.last.text(named - 1).matches("\"[^\"]*");
    if (bare.narrowest == named
        && bare.widest == named
        && !isCut
        && (named > 1 || merged == null)) {
      return bare;
    }
    if (misquoted == null && merged != null && !merged.isOneLine()) {
      throw start
          .file()
          .failure(
              ("has quotes in row %s that may hold one cell, or be text in several rows. Say which with"
                      + " file_format: {quote: '\"'} or {quote: none}.")
                  .formatted(merged.index() + 1));
    }
    return this;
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
    CsvScanResult scan =
        FileText.read(start.file(), text -> new CsvScanResult(start, syntax, named, text));
    CsvRow first = scan.first;
    for (CsvRow row : List.copyOf(scan.footer)) {
      if (first != null
          && !Footers.isNote(row, first)
          && !FileText.read(
              start.file(), text -> Footers.addsUp(row, first, new CsvSplitter(text, syntax)))) {
        scan.takeFooterAsRows();
      }
    }
    return scan;
  }

  private void add(CsvRow row) {
    width = Math.max(width, row.width());
    if (!row.wellQuoted()) {
      misquoted = row;
    } else if (isFilled(row) && ++filled > start.headingRows()) {
      // A table that has totals among its rows means the last to be one of them.
      if (first != null
          && footer.size() < MAX_FOOTER_ROWS
          && ((!hasTotals && Footers.isLabelledTotal(row)) || Footers.isNote(row, first))) {
        footer.add(row);
      } else {
        takeFooterAsRows();
        addToTable(row);
      }
    }
  }

  /** In one column, a NULL is written as two quotes. */
  private boolean isFilled(CsvRow row) {
    return row.filledWidth() > 0 || (named == 1 && row.isQuoted() && filled >= start.headingRows());
  }

  private void takeFooterAsRows() {
    footer.forEach(this::addToTable);
    footer.clear();
  }

  private void addToTable(CsvRow row) {
    first = first == null ? row : first;
    last = row;
    rows++;
    narrowest = Math.min(narrowest, row.width());
    widest = Math.max(widest, row.width());
    hasTotals |= Footers.isLabelledTotal(row);
    if (merged == null && mayBeSeveral(row)) {
      merged = row;
    }
    if (tooWide == null && row.filledWidth() > named) {
      tooWide = row;
    }
    if (fault == null) {
      fault = faultOf(row);
    }
  }

  /** Whether quotes that are only text could have joined several cells or rows into this one. */
  private boolean mayBeSeveral(CsvRow row) {
    return named == 1
        ? !row.isOneLine()
        : (row.width() < named || !row.isOneLine())
            && row.cells().stream().anyMatch(cell -> cell.indexOf(syntax.separator()) >= 0);
  }

  private @Nullable UnreadableException faultOf(CsvRow row) {
    long number = row.index() + 1;
    boolean repeats = row.repeats(start.row().cells());
    if (start.kind() == FirstRow.WORDS && named == 1 && repeats) {
      return start.mayLackHeader("comes again in row " + number);
    }
    if (start.hasHeader()
        && named > 1
        && !repeats
        && names.contains(row.text(0))
        && names.contains(row.text(1))
        && !row.text(0).equalsIgnoreCase(row.text(1))
        && !row.hasNumber()
        && start.kind() == FirstRow.HEADER) {
      return start
          .file()
          .failure(
              "has another header in row %s. Keep files whose columns differ apart, in one folder."
                  .formatted(number));
    }
    return row.width() < named && row.text(row.width() - 1).endsWith("\\") && syntax.mayLackQuotes()
        ? start
            .file()
            .failure(
                "escapes a line break with a backslash in row %s. Export it with quotes."
                    .formatted(number))
        : null;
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
    if (fault != null) {
      throw fault;
    }
  }
}
