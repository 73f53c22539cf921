package io.plimsoll.datastores.files.csv;

import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.files.formats.Compression;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileLayout;
import io.plimsoll.datastores.files.formats.FileText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file. DuckDB's sniffer stays off, because it skips leading rows that do not fit its guess.
 * Every cell is read as text, so no type can stop a count.
 *
 * @param names those of the columns c0, c1 and so on
 * @param header its cells, by which a copy of it further down is known; empty if none is sought
 * @param headingRows the header and any titles above it, without the empty rows among them
 * @param rowsAboveFooter null if the table runs to the end of the file
 * @param width the most cells in a row
 * @param lenient whether to accept titles, ragged rows and mixed line endings, on one thread
 * @param isSpaced whether the spaces around a cell are padding
 * @param misfit why the cells cannot be given to the columns, after the file's name
 */
public record CsvLayout(
    CsvSyntax syntax,
    List<String> names,
    List<String> header,
    FirstRow firstRow,
    int headingRows,
    @Nullable Long rowsAboveFooter,
    int width,
    boolean lenient,
    boolean isSpaced,
    @Nullable String misfit,
    Compression compression)
    implements FileLayout {
  /** What a statement fails with at a row that must be looked at more closely. */
  public static final String IN_DOUBT = "A row needs a closer look";

  private static final int MAX_WIDTH = 20_000;

  /** A row that starts with so many of the header's names is the header. */
  private static final int COMPARED_NAMES = 5;

  private static final String STRICT =
      "SELECT * FROM read_csv(%s, header = %s, strict_mode = true) WHERE %s";

  // Left to detect CRLF itself, DuckDB drops the character after a lone carriage return.
  private static final String LENIENT =
      """
      SELECT * EXCLUDE (ordinality)
      FROM read_csv(%s, header = false, strict_mode = false, null_padding = true,
        new_line = '\\n', parallel = false) WITH ORDINALITY
      WHERE %s
      QUALIFY row_number() OVER (PARTITION BY %s ORDER BY ordinality) %s AND NOT %s
      """;

  private static final String ARGUMENTS =
      "%s, %s, hive_partitioning = false, auto_detect = false,\n%s, allow_quoted_nulls = %s, columns = {%s}";

  /**
   * Lays a file out.
   *
   * @param given the names of its columns; empty to number them
   * @param lenient costs a pass over the whole file, since a lenient DuckDB would let an unclosed
   *     quote swallow the rows after it
   */
  static CsvLayout of(CsvStart start, List<String> given, boolean lenient) throws IOException {
    CsvRow first = start.row();
    List<String> names =
        given.isEmpty()
            ? IntStream.rangeClosed(1, first.width()).mapToObj(i -> "column" + i).toList()
            : given;
    // While it skips rows, DuckDB takes whatever it cannot parse for the end of the file. So it
    // is left to skip only a header that is simply the first line.
    boolean strict =
        !lenient
            && first.index() == 0
            && !start.isRuled()
            && first.isOneLine()
            && first.width() == names.size();
    CsvScanResult scan = strict ? null : CsvScanResult.of(start, names.size());
    int width = scan == null ? names.size() : scan.width();
    if (width > MAX_WIDTH) {
      throw start.file().failure("has a row of over 20,000 cells. Check its line endings.");
    }
    // In one column, a word may well be both the name and a value.
    boolean mayRecur = names.size() > 1 || start.file().format().header() == null;
    return new CsvLayout(
        scan == null ? start.syntax() : scan.syntax(),
        names,
        start.hasHeader() && mayRecur
            ? first.cells().stream().map(String::strip).toList()
            : List.of(),
        start.hasHeader() ? start.kind() : FirstRow.DATA,
        start.headingRows(),
        scan == null ? null : scan.rowsAboveFooter(),
        width,
        !strict,
        start.isSpaced(),
        scan == null ? null : scan.misfit().orElse(null),
        start.file().compression());
  }

  public char separator() {
    return syntax.separator();
  }

  public boolean hasHeader() {
    return firstRow != FirstRow.DATA;
  }

  /** The number of the first row that has this cell in a column, as a spreadsheet counts rows. */
  public long rowOf(DataFile file, int column, String cell) throws IOException {
    return FileText.read(
        file,
        text -> {
          CsvSplitter splitter = new CsvSplitter(text, syntax);
          long filled = 0;
          while (splitter.hasNext()) {
            CsvRow row = splitter.next();
            filled += row.filledWidth() > 0 ? 1 : 0;
            if (filled > headingRows
                && row.isFilled(column)
                && row.cells().get(column).strip().equals(cell.strip())) {
              return row.index() + 1;
            }
          }
          return 0L;
        });
  }

  @Override
  public String select(List<DataFile> files, boolean named) {
    // In one column, a row that is NULL is written as two quotes.
    boolean isNarrow = names.size() == 1;
    String arguments =
        ARGUMENTS.formatted(
            FileLayout.reading(files, named || lenient),
            compression.option(),
            syntax.options(),
            !isNarrow,
            forEachColumn("%s: 'VARCHAR'"));
    String isFilled =
        "(coalesce(%s) IS NOT NULL%s)"
            .formatted(
                forEachColumn("nullif(ltrim(%s, '" + CsvRow.BLANKS + "'), '')"),
                isNarrow ? " OR c0 = ''" : "");
    return lenient
        ? LENIENT.formatted(
            arguments,
            isFilled,
            FileLayout.FILE,
            rowsAboveFooter == null
                ? "> " + headingRows
                : "BETWEEN %s AND %s".formatted(headingRows + 1, headingRows + rowsAboveFooter),
            isHeader())
        : STRICT.formatted(arguments, headingRows > 0, unlessInDoubt(isFilled));
  }

  /**
   * What only a pass in Java can settle fails the statement, so that it is tried again leniently.
   */
  private String unlessInDoubt(String isFilled) {
    List<String> doubts = new ArrayList<>();
    if (syntax.mayLackQuotes()) {
      doubts.add("contains(concat(%s), chr(10))".formatted(forEachColumn("%s")));
    }
    doubts.add(
        matches("c0", Footers.REMARK + "|" + Footers.NOTE) + (width > 1 ? " AND c1 IS NULL" : ""));
    IntStream.range(0, Math.min(width, Footers.LABEL_CELLS))
        .forEach(i -> doubts.add(matches("c" + i, Footers.TOTAL)));
    if (firstRow == FirstRow.HEADER && header.size() > 1) {
      String all =
          header.stream().map(it -> "lower(" + DuckDbLiterals.text(it) + ")").toList().toString();
      doubts.add(
          "list_contains(%1$s, lower(c0)) AND list_contains(%1$s, lower(c1)) AND NOT %2$s"
              .formatted(all, isHeader()));
    }
    if (firstRow == FirstRow.WORDS && names.size() == 1) {
      doubts.add(isHeader());
    }
    String isRow = isFilled + " AND NOT " + isHeader();
    return "CASE WHEN %s THEN error('%s') ELSE %s END"
        .formatted(String.join(" OR ", doubts), IN_DOUBT, isRow);
  }

  private static String matches(String cell, String pattern) {
    return DuckDbSyntax.INSTANCE.matches(cell, pattern);
  }

  /** Files that were joined repeat it, each perhaps with its byte-order mark. */
  private String isHeader() {
    if (header.isEmpty()) {
      return "false";
    }
    return IntStream.range(0, Math.min(header.size(), COMPARED_NAMES))
        .mapToObj(
            i ->
                "lower(trim(coalesce(c%s, ''), ' \"' || chr(65279))) = lower(%s)"
                    .formatted(i, DuckDbLiterals.text(header.get(i))))
        .collect(joining(" AND ", "(", ")"));
  }

  private String forEachColumn(String template) {
    return IntStream.range(0, width)
        .mapToObj(i -> template.formatted("c" + i))
        .collect(joining(", "));
  }
}
