package io.plimsoll.datastores.files.csv;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * The first rows of a CSV file, as one syntax splits them.
 *
 * @param rows those that are not empty
 */
record CsvSample(CsvSyntax syntax, List<CsvRow> rows) {
  private static final int HEAD_LENGTH = 32 * 1024;
  private static final int MAX_ROWS = 200;

  /**
   * The split that fits the file best. Of equals the comma loses, since it also stands in numbers
   * and in text.
   */
  static CsvSample of(DataFile file) throws IOException {
    String head = FileText.head(file, HEAD_LENGTH);
    String separators =
        requireNonNullElse(
            file.format().delimiter(), file.isA("tsv", "tab") ? "\t,;|\001" : ",;\t|\001");
    List<CsvSample> samples = new ArrayList<>();
    for (int i = 0; i < separators.length(); i++) {
      CsvSyntax syntax = CsvSyntax.of(separators.charAt(i), file.format());
      if (i == 0 || head.indexOf(syntax.separator()) >= 0) {
        samples.add(split(file, syntax));
        if (head.contains("\\" + syntax.quote())) {
          samples.add(split(file, syntax.withOtherEscape()));
        }
      }
    }
    return Collections.min(
        samples,
        Comparator.comparingLong(CsvSample::unsplitRows)
            .thenComparingLong(sample -> sample.rows().stream().filter(CsvRow::isProse).count())
            .thenComparingLong(CsvSample::unevenRows)
            .thenComparing(sample -> sample.syntax().separator() == ',' && sample.isTable()));
  }

  /** The most frequent value, and of equally frequent ones the greatest. */
  int usual(ToIntFunction<CsvRow> measure) {
    Map<Integer, Long> counts =
        rows.stream().collect(groupingBy(measure::applyAsInt, Collectors.counting()));
    return counts.entrySet().stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  private static CsvSample split(DataFile file, CsvSyntax syntax) throws IOException {
    return FileText.read(
        file,
        text -> {
          CsvSplitter splitter = new CsvSplitter(text, syntax);
          List<CsvRow> rows = new ArrayList<>();
          while (rows.size() < MAX_ROWS && splitter.hasNext()) {
            CsvRow row = splitter.next();
            if (row.filledWidth() > 0 || !row.wellQuoted()) {
              rows.add(row);
            }
          }
          return new CsvSample(syntax, rows);
        });
  }

  /** Whether a space follows each separator from one row on, and so belongs to no value. */
  boolean isSpacedFrom(int position) {
    List<String> cells =
        rows.stream().skip(position).flatMap(row -> row.cells().stream().skip(1)).toList();
    return cells.stream().allMatch(cell -> cell.isEmpty() || cell.startsWith(" "))
        && cells.stream().anyMatch(cell -> !cell.isBlank());
  }

  boolean isTable() {
    return usual(CsvRow::width) > 1 && unevenRows() <= rows.size() / 10;
  }

  private long unsplitRows() {
    return rows.stream().filter(row -> !row.wellQuoted() || row.width() == 1).count();
  }

  private long unevenRows() {
    int width = usual(CsvRow::width);
    return rows.stream().filter(row -> !row.wellQuoted() || row.width() != width).count();
  }
}
