package io.plimsoll.datastores.files.columns;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.files.csv.CsvLayout;
import io.plimsoll.datastores.files.csv.CsvParts;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileLayout;
import io.plimsoll.datastores.files.formats.FileText;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.files.formats.JsonLayout;
import io.plimsoll.datastores.files.formats.ParquetLayout;
import io.plimsoll.datastores.files.values.CellSql;
import io.plimsoll.datastores.sql.RowSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * A container's files, as one source of rows.
 *
 * @param groups the files that are laid out alike, which share one scan; none if all are blank
 * @param partitions the keys of their folders that are to be columns
 * @param hasNames whether each row has the path of its file
 */
public record FileSources(
    CellSql cellSql,
    Map<FileLayout, List<DataFile>> groups,
    HivePartitions partitions,
    boolean hasNames) {
  /**
   * Looks at the start of each file, which must be staged and in UTF-8.
   *
   * @param lenient whether to accept untidy CSV, which is much slower to read
   */
  public static FileSources of(List<DataFile> all, HivePartitions partitions, boolean lenient)
      throws IOException {
    List<DataFile> files = new ArrayList<>();
    for (DataFile file : all) {
      // Hive leaves empty parts, and nothing tells their type.
      if (!file.isUnlabelled() || file.size() > 0) {
        files.add(file);
        requireAlike(files.get(0), file);
        FileText.requireWhole(file);
      }
    }
    DataFile first = files.isEmpty() ? all.get(0) : files.get(0);
    Map<FileLayout, List<DataFile>> groups = new LinkedHashMap<>();
    layoutsOf(first.type(), files, lenient)
        .forEach(
            (file, layout) -> groups.computeIfAbsent(layout, k -> new ArrayList<>()).add(file));
    HivePartitions keys = groups.isEmpty() ? HivePartitions.NONE : partitions;
    return new FileSources(
        new CellSql(first.type(), first.format()), groups, keys, !keys.keys().isEmpty());
  }

  public FileType type() {
    return cellSql.type();
  }

  /** Those that are not blank. */
  public List<DataFile> files() {
    return groups.values().stream().flatMap(List::stream).toList();
  }

  FileSources withNames() {
    return new FileSources(cellSql, groups, partitions, true);
  }

  FileSources only(DataFile file) {
    return new FileSources(
        cellSql,
        groups.entrySet().stream()
            .filter(it -> it.getValue().contains(file))
            .collect(toMap(Map.Entry::getKey, it -> List.of(file))),
        HivePartitions.NONE,
        false);
  }

  Set<Character> separators() {
    return csvLayouts().map(CsvLayout::separator).collect(toSet());
  }

  Stream<CsvLayout> csvLayouts() {
    return groups.keySet().stream().filter(CsvLayout.class::isInstance).map(CsvLayout.class::cast);
  }

  /** Refuses CSV whose rows can be counted, but whose cells cannot be given to columns. */
  void requireFittingRows() {
    groups.forEach(
        (layout, files) -> {
          if (layout instanceof CsvLayout csv && csv.misfit() != null) {
            throw files.get(0).failure(csv.misfit());
          }
        });
  }

  /**
   * What each query over the rows must select too, after its own columns, for {@link #withKeys}.
   */
  String carried() {
    return hasNames ? ", " + FileLayout.FILE : "";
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
                rewrite.apply(group.getKey(), group.getKey().select(group.getValue(), hasNames)))
        .collect(joining(" UNION ALL BY NAME ", "(", ")"));
  }

  /** A file with nothing in it has none. */
  private static Map<DataFile, ? extends FileLayout> layoutsOf(
      FileType type, List<DataFile> files, boolean lenient) throws IOException {
    if (type == FileType.CSV) {
      return CsvParts.layoutsOf(files, lenient);
    }
    Map<DataFile, FileLayout> layouts = new LinkedHashMap<>();
    for (DataFile file : files) {
      if (type == FileType.PARQUET) {
        layouts.put(file, ParquetLayout.of(file));
      } else {
        JsonLayout.of(file).ifPresent(layout -> layouts.put(file, layout));
      }
    }
    return layouts;
  }

  private static void requireAlike(DataFile first, DataFile file) {
    if (!file.isLike(first)) {
      throw file.failure(
          "is in another format than %s. Choose one format with a glob such as orders/*.csv, or give file_format a type."
              .formatted(Text.quoted(first.name())));
    }
  }
}
