package io.plimsoll.client.history;

import static java.util.stream.Collectors.joining;

import io.plimsoll.client.files.TextFile;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The rows of a delimited file below its header, without those that hold nothing. */
final class DelimitedFile {
  /** A comment, a code fence, a ruled line or the row count that a SQL shell prints. */
  private static final Pattern NON_DATA_LINE =
      Pattern.compile("(#|```).*|[-+=: ]+|\\(\\d+ rows?( affected)?\\)");

  /** What a spreadsheet shows in place of a value, such as #N/A or ####, and Access's #date#. */
  private static final Pattern NO_COMMENT = Pattern.compile("#+|#[A-Z][A-Z/0]+[!?]?|#\\d.*#");

  private static final Pattern SPLIT_NUMBER = Pattern.compile("\\d{1,3},\\d{3}(\\.\\d+)?");

  /** A row of four bytes takes hundreds in memory, so a file's size is not limit enough. */
  private static final int MAX_ROWS = 200_000;

  private final String file;
  private final HeaderRow header;
  private final List<Row> rows = new ArrayList<>();

  private record Row(long line, List<String> fields) {
    String field(int index) {
      return index < fields.size() ? fields.get(index) : "";
    }
  }

  private DelimitedFile(String file, HeaderRow header) {
    this.file = file;
    this.header = header;
  }

  /**
   * Reads a file whose header has the required names, which are given in lower case.
   *
   * @throws InvalidInputException if it cannot be read as such
   */
  static DelimitedFile read(Path file, List<String> required) {
    return readAny(file, List.of(required), TextFile.MAX_MEBIBYTES, MAX_ROWS);
  }

  /** Reads a file whose header has all the names of one of the choices. */
  static DelimitedFile readAny(
      Path file, List<List<String>> choices, int maxMebibytes, int maxRows) {
    String text = TextFile.read(file, maxMebibytes);
    HeaderRow header =
        choices.stream()
            .flatMap(names -> HeaderRow.find(text, names).stream())
            .findFirst()
            .orElseThrow(() -> noHeader(file, text, choices));
    DelimitedFile csv = new DelimitedFile(file.toString(), header);
    csv.readRows(text.substring(header.offset()), maxRows);
    return csv;
  }

  char delimiter() {
    return header.delimiter();
  }

  boolean has(String column) {
    return header.names().contains(column);
  }

  /** One cell for each row, from a column that the sheet {@link #has}. */
  List<CsvCell> column(String name) {
    int index = header.names().indexOf(name);
    if (index != header.names().lastIndexOf(name)) {
      throw invalid(header.line(), "two columns are named '" + name + "'. Rename one of them");
    }
    List<CsvCell> cells = new ArrayList<>();
    for (Row row : rows) {
      // An empty last column can hide the extra field that an unquoted 1,234 makes.
      if (row.fields().size() > header.names().size()
          && SPLIT_NUMBER
              .matcher(row.field(index) + delimiter() + row.field(index + 1))
              .matches()) {
        throw tooWide(row);
      }
      cells.add(new CsvCell(file, row.line(), name, row.field(index)));
    }
    return cells;
  }

  private void readRows(String text, int maxRows) {
    long line = header.line();
    try (CSVParser parser = HeaderRow.parser(text, delimiter())) {
      for (CSVRecord record : parser) {
        Row row = new Row(line, record.stream().map(HeaderRow::tidied).toList());
        if (holdsData(row)) {
          if (row.fields().stream().skip(header.names().size()).anyMatch(it -> !it.isEmpty())) {
            throw tooWide(row);
          }
          if (rows.size() == maxRows) {
            throw invalid(
                line, String.format(Locale.ROOT, "the file may have at most %,d rows", maxRows));
          }
          rows.add(row);
        }
        line = header.line() + parser.getCurrentLineNumber();
      }
    } catch (IOException | UncheckedIOException e) {
      throw invalid(
          line, "a quoted field does not end properly. Close it, and double any quote inside it");
    }
  }

  /** Files that were joined repeat the header. */
  private boolean holdsData(Row row) {
    List<String> filled = row.fields().stream().filter(field -> !field.isEmpty()).toList();
    return !filled.stream().allMatch(field -> NON_DATA_LINE.matcher(field).matches())
        && !isComment(row)
        && !HeaderRow.namesIn(row.fields()).equals(header.names());
  }

  /** No date starts with a #. A name may, but then a digit follows in its row. */
  private boolean isComment(Row row) {
    String first = row.field(0);
    return first.startsWith("#")
        && !NO_COMMENT.matcher(first).matches()
        && (header.names().get(0).equals("date")
            || row.fields().stream()
                .skip(1)
                .flatMapToInt(String::chars)
                .noneMatch(Character::isDigit));
  }

  private InvalidInputException tooWide(Row row) {
    return invalid(
        row.line(),
        "%s has %s fields, but the header has %s. Put quotes around a value that holds a '%s'"
            .formatted(
                Text.quoted(String.join(String.valueOf(delimiter()), row.fields())),
                row.fields().size(),
                header.names().size(),
                delimiter() == '\t' ? "tab" : delimiter()));
  }

  private InvalidInputException invalid(long line, String problem) {
    return new InvalidInputException("", "%s, line %s: %s".formatted(file, line, problem));
  }

  private static InvalidInputException noHeader(
      Path file, String text, List<List<String>> choices) {
    return new InvalidInputException(
        file.toString(),
        "needs a header row with the columns %s, but %s"
            .formatted(
                choices.stream()
                    .map(names -> String.join(" and ", names))
                    .collect(joining(", or ")),
                text.lines()
                    .filter(line -> !line.isBlank())
                    .findFirst()
                    .map(line -> "it starts with " + Text.quoted(line))
                    .orElse("it is empty")));
  }
}
