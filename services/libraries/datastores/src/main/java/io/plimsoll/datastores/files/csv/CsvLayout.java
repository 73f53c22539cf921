package io.plimsoll.datastores.files.csv;

import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.files.formats.Compression;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileLayout;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A CSV file. DuckDB's sniffer stays off, because it skips leading rows that do not fit its guess.
 * Every cell is read as text, so no type can stop a count.
 *
 * @param names the header's cells, which name the columns c0, c1 and so on
 * @param headingRows the header and any titles above it, without the empty rows among them
 * @param width the most cells in a row
 * @param lenient whether to accept titles, ragged rows and mixed line endings, on one thread
 */
public record CsvLayout(
    CsvSyntax syntax,
    List<String> names,
    int headingRows,
    int width,
    boolean lenient,
    Compression compression)
    implements FileLayout {
  private static final int MAX_WIDTH = 20_000;

  private static final String STRICT =
      "SELECT * FROM read_csv(%s, header = true, strict_mode = true) WHERE %s";

  // Left to detect CRLF itself, DuckDB drops the character after a lone carriage return.
  private static final String LENIENT =
      """
      SELECT * EXCLUDE (ordinality)
      FROM read_csv(%s, header = false, strict_mode = false, null_padding = true,
        new_line = '\\n', parallel = false) WITH ORDINALITY
      WHERE %s
      QUALIFY row_number() OVER (PARTITION BY %s ORDER BY ordinality) > %s
      """;

  private static final String ARGUMENTS =
      """
      %s, %s, hive_partitioning = false, auto_detect = false,
      delim = '%s', quote = '"', escape = '%s', columns = {%s}
      """;

  /**
   * Empty for a file with no header.
   *
   * @param lenient costs a pass over the whole file, since a lenient DuckDB would let an unclosed
   *     quote swallow the rows after it
   */
  public static Optional<CsvLayout> of(DataFile file, boolean lenient) throws IOException {
    CsvSample sample = CsvSample.of(file);
    if (sample.rows().isEmpty()) {
      return Optional.empty();
    }
    int position = CsvHeader.positionIn(sample, file);
    CsvRow header = sample.rows().get(position);
    // While it skips rows, DuckDB takes whatever it cannot parse for the end of the file. So it
    // is left to skip only a header that is simply the first line.
    boolean strict = !lenient && header.index() == 0 && header.isOneLine();
    CsvScanResult scan =
        strict
            ? new CsvScanResult(sample.syntax(), header.width(), null)
            : CsvScanResult.of(file, sample.syntax());
    scan.requireWellQuoted(file);
    if (scan.width() > MAX_WIDTH) {
      throw file.failure("has a row of over 20,000 cells. Check its line endings.");
    }
    return Optional.of(
        new CsvLayout(
            scan.syntax(),
            header.asNames(),
            position + 1,
            scan.width(),
            !strict,
            file.compression()));
  }

  @Override
  public String select(List<DataFile> files, boolean named) {
    String arguments =
        ARGUMENTS.formatted(
            FileLayout.reading(files, named || lenient),
            compression.option(),
            syntax.separator(),
            syntax.escape(),
            forEachColumn("%s: 'VARCHAR'"));
    String isFilled =
        "coalesce(%s) IS NOT NULL"
            .formatted(forEachColumn("nullif(ltrim(%s, '" + CsvRow.BLANKS + "'), '')"));
    return lenient
        ? LENIENT.formatted(arguments, isFilled, FileLayout.FILE, headingRows)
        : STRICT.formatted(arguments, isFilled);
  }

  private String forEachColumn(String template) {
    return IntStream.range(0, width)
        .mapToObj(i -> template.formatted("c" + i))
        .collect(joining(", "));
  }
}
