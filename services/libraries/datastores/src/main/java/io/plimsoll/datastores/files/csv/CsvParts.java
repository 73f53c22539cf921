package io.plimsoll.datastores.files.csv;

import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.files.formats.DataFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Finds the layouts of a container's CSV files together, since each tells something of the rest.
 */
public final class CsvParts {
  private final List<CsvStart> starts = new ArrayList<>();
  private final List<CsvStart> headed = new ArrayList<>();
  private final Map<String, Integer> headersWith = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final boolean hasClearPart;

  private CsvParts(List<DataFile> files) throws IOException {
    for (DataFile file : files) {
      CsvStart.of(file).ifPresent(starts::add);
    }
    // A part with few rows, or odd ones, cannot show that its first is the others' header too.
    List<List<String>> headers =
        starts.stream()
            .filter(it -> it.kind() == FirstRow.HEADER)
            .map(it -> it.row().cells())
            .distinct()
            .toList();
    starts.replaceAll(
        it ->
            it.kind() != FirstRow.HEADER && headers.stream().anyMatch(it.row()::repeats)
                ? it.withHeader()
                : it);
    starts.stream().filter(CsvStart::hasHeader).forEach(headed::add);
    hasClearPart =
        starts.stream().anyMatch(it -> it.kind() == FirstRow.DATA || it.kind() == FirstRow.HEADER);
    for (CsvStart start : headed) {
      Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      names.addAll(start.row().asNames());
      names.forEach(name -> headersWith.merge(name, 1, Integer::sum));
    }
  }

  /**
   * Those of the files that are not blank.
   *
   * @param lenient whether to accept untidy files, which costs a pass over each
   */
  public static Map<DataFile, CsvLayout> layoutsOf(List<DataFile> files, boolean lenient)
      throws IOException {
    CsvParts parts = new CsvParts(files);
    Map<DataFile, CsvLayout> layouts = new LinkedHashMap<>();
    for (CsvStart start : parts.starts) {
      layouts.put(start.file(), CsvLayout.of(start, parts.namesOf(start), lenient));
    }
    return layouts;
  }

  /** Whether a file starts with several rows of several cells. */
  public static boolean isTable(DataFile file) throws IOException {
    CsvSample sample = CsvSample.of(file);
    return sample.rows().size() > 1 && sample.isTable();
  }

  /** Empty if nothing names its columns. */
  private List<String> namesOf(CsvStart start) {
    FileFormat format = start.file().format();
    if (!format.columns().isEmpty()) {
      return format.columns();
    }
    if (format.header() != null) {
      return format.header() ? start.row().asNames() : List.of();
    }
    if (start.hasHeader()) {
      requireSharedNames(start);
      return start.row().asNames();
    }
    if (start.kind() == FirstRow.UNCLEAR && !hasClearPart) {
      throw start.mayLackHeader("is like the rows below it");
    }
    if (headed.isEmpty()) {
      return List.of();
    }
    CsvRow header = headed.get(0).row();
    if (headed.get(0).kind() != FirstRow.HEADER
        || header.width() != start.row().width()
        || !headed.stream().allMatch(it -> it.row().repeats(header.cells()))) {
      throw start.mayLackHeader(
          "is unlike the start of " + Text.quoted(headed.get(0).file().name()));
    }
    return header.asNames();
  }

  /** A row of words is a header only if other files have most of them too. */
  private void requireSharedNames(CsvStart start) {
    List<String> names = start.row().asNames();
    long shared = names.stream().filter(name -> headersWith.getOrDefault(name, 0) > 1).count();
    if (headed.size() > 1 && start.kind() == FirstRow.WORDS && 2 * shared <= names.size()) {
      throw start.mayLackHeader("is unlike the start of the other files");
    }
    if (headed.size() > 1 && shared == 0) {
      throw start
          .file()
          .failure(
              "has none of the other files' columns. Leave it out with a glob, or if its rows belong"
                  + " with theirs, set file_format: {header: true}.");
    }
  }
}
