package io.plimsoll.datastores.files.columns;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.files.csv.CsvLayout;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileFormat;
import io.plimsoll.datastores.files.formats.FileLayout;
import io.plimsoll.datastores.files.formats.FileText;
import io.plimsoll.datastores.files.formats.JsonLayout;
import io.plimsoll.datastores.files.formats.ParquetLayout;
import io.plimsoll.datastores.sql.RowSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A container's files, as one source of rows.
 *
 * @param groups the files that are laid out alike, which share one scan; none if all are blank
 * @param partitions the keys of their folders that are to be columns
 */
public record FileSources(
    FileFormat format, Map<FileLayout, List<DataFile>> groups, HivePartitions partitions) {
  /**
   * Stages each file, and looks at its start.
   *
   * @param lenient whether to accept untidy CSV, which is much slower to read
   */
  public static FileSources of(List<DataFile> files, HivePartitions partitions, boolean lenient)
      throws IOException {
    return of(files, files.size() == 1, partitions, lenient);
  }

  /** The same for some of a container's files, which is {@code alone} if it has just one. */
  static FileSources of(
      List<DataFile> files, boolean alone, HivePartitions partitions, boolean lenient)
      throws IOException {
    Map<FileLayout, List<DataFile>> groups = new LinkedHashMap<>();
    for (DataFile file : files) {
      requireSameFormat(files.get(0), file);
      file.stored().stage();
      FileText.requireWhole(file);
      layoutOf(file, alone, lenient)
          .ifPresent(layout -> groups.computeIfAbsent(layout, k -> new ArrayList<>()).add(file));
    }
    return new FileSources(
        files.get(0).format(), groups, groups.isEmpty() ? HivePartitions.NONE : partitions);
  }

  /** Those that are not blank. */
  List<DataFile> files() {
    return groups.values().stream().flatMap(List::stream).toList();
  }

  /**
   * What each query over the rows must select too, after its own columns, for {@link #withKeys}.
   */
  String carried() {
    return partitions.keys().isEmpty() ? "" : ", " + FileLayout.FILE;
  }

  RowSource withKeys(RowSource source) {
    return partitions.addTo(source, files());
  }

  /** The rows, with the columns that their layouts give them. */
  public String sql() {
    return union((layout, select) -> select);
  }

  /** The rows, after each layout's query has been rewritten. */
  String union(BiFunction<FileLayout, String, String> rewrite) {
    if (groups.isEmpty()) {
      return "(SELECT 1 WHERE false)";
    }
    return groups.entrySet().stream()
        .map(
            group ->
                rewrite.apply(
                    group.getKey(),
                    group.getKey().select(group.getValue(), !partitions.keys().isEmpty())))
        .collect(joining(" UNION ALL BY NAME ", "(", ")"));
  }

  /** Empty for a file with nothing in it. */
  private static Optional<? extends FileLayout> layoutOf(
      DataFile file, boolean alone, boolean lenient) throws IOException {
    return switch (file.format()) {
      case CSV -> CsvLayout.of(file, lenient);
      case JSON -> JsonLayout.of(file, alone);
      case PARQUET -> Optional.of(ParquetLayout.of(file));
    };
  }

  private static void requireSameFormat(DataFile first, DataFile file) {
    if (file.format() != first.format()) {
      throw file.failure(
          "is in another format than %s. Choose one format with a glob such as orders/*.csv."
              .formatted(Text.quoted(first.name())));
    }
  }
}
