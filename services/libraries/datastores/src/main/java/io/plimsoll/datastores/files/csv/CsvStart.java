package io.plimsoll.datastores.files.csv;

import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.files.formats.DataFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Where a CSV file's table starts, as far as the file and its settings tell.
 *
 * @param position how many rows that are not empty stand above the table
 * @param isSpaced whether a space follows each separator
 * @param isRuled whether a line of dashes follows its first row
 */
record CsvStart(
    DataFile file,
    CsvSyntax syntax,
    CsvRow row,
    int position,
    FirstRow kind,
    boolean isSpaced,
    boolean isRuled) {
  /** Empty for a blank file. */
  static Optional<CsvStart> of(DataFile file) throws IOException {
    CsvSample sample = CsvSample.of(file);
    List<CsvRow> rows = sample.rows();
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    if (file.isUnlabelled() && !sample.isTable()) {
      throw file.notRows();
    }
    FileFormat format = file.format();
    OptionalInt named =
        IntStream.range(0, rows.size())
            .filter(
                i ->
                    format.headerRow() == null
                        ? rows.get(i).repeats(format.columns())
                        : rows.get(i).index() + 1 == format.headerRow())
            .findFirst();
    if (named.isEmpty() && format.headerRow() != null) {
      throw file.failure(
          "has nothing in row %s. Correct file_format's header.".formatted(format.headerRow()));
    }
    Boolean header = format.header();
    boolean searches = header == null ? format.columns().isEmpty() : header;
    int position = 0;
    FirstRow kind = FirstRow.DATA;
    boolean isRuled = false;
    if (header == null || header) {
      position = named.orElseGet(() -> searches ? CsvHeader.positionIn(sample, file) : 0);
      isRuled =
          position + 1 < rows.size()
              && rows.get(position + 1).isRuled()
              && !rows.get(position).hasNumber();
      kind =
          header != null || isRuled || named.isPresent()
              ? FirstRow.HEADER
              : FirstRow.of(rows.subList(position, rows.size()));
    }
    return Optional.of(
        new CsvStart(
            file,
            sample.syntax(),
            rows.get(position),
            position,
            searches || kind == FirstRow.HEADER ? kind : FirstRow.DATA,
            sample.isSpacedFrom(position),
            isRuled));
  }

  CsvStart withHeader() {
    return new CsvStart(file, syntax, row, position, FirstRow.HEADER, isSpaced, isRuled);
  }

  boolean hasHeader() {
    return kind == FirstRow.HEADER || kind == FirstRow.WORDS;
  }

  /** How many rows that are not empty stand above its first row of data. */
  int headingRows() {
    return position + (hasHeader() ? 1 : 0) + (isRuled ? 1 : 0);
  }

  UnreadableException mayLackHeader(String evidence) {
    return file.failure(
        ("may have no header: row %s %s. Set file_format: {header: true} if it is one, and otherwise"
                + " name the columns, as in file_format: {columns: [id, name]}.")
            .formatted(row.index() + 1, evidence));
  }
}
