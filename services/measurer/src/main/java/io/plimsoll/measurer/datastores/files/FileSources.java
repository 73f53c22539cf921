package io.plimsoll.measurer.datastores.files;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.Text;
import io.plimsoll.measurer.datastores.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a container's files into one source of rows. */
final class FileSources {
  private static final Source NO_ROWS = new Source("(SELECT 1 WHERE false)");

  private FileSources() {}

  /**
   * Files that are laid out alike share one scan.
   *
   * @param lenient whether to accept untidy CSV, which is much slower to read
   */
  static Source of(List<DataFile> files, boolean lenient) throws IOException {
    Map<Layout, List<DataFile>> groups = new LinkedHashMap<>();
    for (DataFile file : files) {
      requireSameFormat(files.get(0), file);
      FileText.requireWhole(file);
      layoutOf(file, files.size() == 1, lenient)
          .ifPresent(layout -> groups.computeIfAbsent(layout, k -> new ArrayList<>()).add(file));
    }
    if (groups.isEmpty()) {
      return NO_ROWS;
    }
    return new Source(
        groups.entrySet().stream()
            .map(group -> group.getKey().select(group.getValue()))
            .collect(joining(" UNION ALL BY NAME ", "(", ")")));
  }

  /** Empty for a file with nothing in it. */
  private static Optional<? extends Layout> layoutOf(DataFile file, boolean alone, boolean lenient)
      throws IOException {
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
