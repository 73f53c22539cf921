package io.plimsoll.measurer.datastores.files;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Reader;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file. DuckDB's sniffer stays off, because it skips leading rows that do not fit its guess.
 * Every cell is read as text, so no type can stop a count.
 *
 * @param skippedRows the header, and any titles and empty rows above it
 * @param width the most cells in a row
 * @param lenient whether to accept ragged rows and mixed line endings
 */
record CsvLayout(
    CsvSyntax syntax, long skippedRows, int width, boolean lenient, Compression compression)
    implements Layout {
  private static final int MAX_WIDTH = 20_000;

  /** White space, and the end-of-file mark of DOS. */
  private static final String BLANKS = "' ' || chr(9) || chr(26)";

  /**
   * Empty for a file with no header.
   *
   * @param lenient costs a pass over the whole file, since a lenient DuckDB would let an unclosed
   *     quote swallow the rows after it
   */
  static Optional<CsvLayout> of(DataFile file, boolean lenient) throws IOException {
    CsvSample sample = CsvSample.of(file);
    if (sample.rows().isEmpty()) {
      return Optional.empty();
    }
    CsvRow header = CsvHeader.find(file, sample);
    Survey survey =
        lenient
            ? Survey.ofWhole(file, sample.syntax(), header)
            : new Survey(sample.syntax(), header.width(), header.wellQuoted() ? null : header);
    if (survey.misquoted() != null) {
      throw file.failure(
          ("has a quote that is misplaced or not closed within 2 MB, in row %s. The file may be cut"
                  + " short; otherwise double each quote that is inside quotes.")
              .formatted(survey.misquoted().index() + 1));
    }
    if (survey.width() > MAX_WIDTH) {
      throw file.failure("has a row of over 20,000 cells. Check its line endings.");
    }
    return Optional.of(
        new CsvLayout(
            survey.syntax(), header.index() + 1, survey.width(), lenient, file.compression()));
  }

  @Override
  public String select(String paths) {
    return """
    SELECT * FROM read_csv(%s, %s, hive_partitioning = false, auto_detect = false, header = false,
      delim = '%s', quote = '"', escape = '%s', skip = %s, columns = {%s}, %s)
    WHERE coalesce(%s) IS NOT NULL
    """
        .formatted(
            paths,
            compression.option(),
            syntax.separator(),
            syntax.escape(),
            skippedRows,
            forEachColumn("%s: 'VARCHAR'"),
            lenient
                ? "strict_mode = false, null_padding = true, parallel = false"
                : "strict_mode = true",
            forEachColumn("CASE WHEN ltrim(%s, " + BLANKS + ") <> '' THEN true END"));
  }

  private String forEachColumn(String template) {
    return IntStream.range(0, width)
        .mapToObj(i -> template.formatted("c" + i))
        .collect(joining(", "));
  }

  /** What the rows from the header on were found to be like. */
  private record Survey(CsvSyntax syntax, int width, @Nullable CsvRow misquoted) {
    /** Tries both escapes, as the first rows may have shown neither. */
    static Survey ofWhole(DataFile file, CsvSyntax syntax, CsvRow header) throws IOException {
      Survey survey = FileText.read(file, text -> of(text, syntax, header));
      if (survey.misquoted() == null) {
        return survey;
      }
      Survey other = FileText.read(file, text -> of(text, syntax.withOtherEscape(), header));
      return other.misquoted() == null ? other : survey;
    }

    private static Survey of(Reader text, CsvSyntax syntax, CsvRow header) throws IOException {
      CsvSplitter splitter = new CsvSplitter(text, syntax);
      int width = header.width();
      while (splitter.hasNext()) {
        CsvRow row = splitter.next();
        if (!row.wellQuoted() && row.index() >= header.index()) {
          return new Survey(syntax, width, row);
        }
        width = Math.max(width, row.width());
      }
      return new Survey(syntax, width, null);
    }
  }
}
