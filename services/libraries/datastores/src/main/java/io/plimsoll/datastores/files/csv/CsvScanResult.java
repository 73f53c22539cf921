package io.plimsoll.datastores.files.csv;

import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileText;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/**
 * What a pass over all of a CSV file found.
 *
 * @param width the most cells in a row
 * @param misquoted the row at which the pass stopped, if any
 */
record CsvScanResult(CsvSyntax syntax, int width, @Nullable CsvRow misquoted) {
  /** Tries both escapes, as the first rows may have shown neither. */
  static CsvScanResult of(DataFile file, CsvSyntax syntax) throws IOException {
    CsvScanResult scan = FileText.read(file, text -> pass(text, syntax));
    if (scan.misquoted() == null) {
      return scan;
    }
    CsvScanResult other = FileText.read(file, text -> pass(text, syntax.withOtherEscape()));
    return other.misquoted() == null ? other : scan;
  }

  void requireWellQuoted(DataFile file) {
    if (misquoted != null) {
      throw file.failure(
          ("has a quote that is misplaced or not closed within 2 MB, in row %s. The file may be cut"
                  + " short; otherwise double each quote that is inside quotes.")
              .formatted(misquoted.index() + 1));
    }
  }

  private static CsvScanResult pass(Reader text, CsvSyntax syntax) throws IOException {
    CsvSplitter splitter = new CsvSplitter(text, syntax);
    int width = 1;
    while (splitter.hasNext()) {
      CsvRow row = splitter.next();
      if (!row.wellQuoted()) {
        return new CsvScanResult(syntax, width, row);
      }
      width = Math.max(width, row.width());
    }
    return new CsvScanResult(syntax, width, null);
  }
}
