package io.plimsoll.core.containers;

import java.util.List;
import java.util.regex.Pattern;

/** The names of folders and files that hold only a part of a table. */
public final class TableParts {
  private static final Pattern PARTITION = Pattern.compile("[^=]+=.*");

  /** As Spark, Hadoop, Glue, Trino, Dask, Arrow, DuckDB and Hive name the parts of one table. */
  private static final Pattern PART =
      Pattern.compile(
          "((run-.+-)?part[-_.]([mr]-)?[0-9]+\\b|[0-9]{8}_[0-9]{6}_[0-9]{5}_[a-z0-9]{5}_|part[-_][0-9]+_|data_[0-9]{1,3}\\.|[0-9]{6}_[0-9]\\b).*");

  private TableParts() {}

  /** Whether a folder is named like {@code day=2026-03-04}. */
  public static boolean isPartition(String folder) {
    return PARTITION.matcher(folder).matches();
  }

  /** Whether a file is named like {@code part-00000.parquet}. */
  public static boolean isPart(String file) {
    return PART.matcher(file).matches();
  }

  /**
   * A path up to its first partition or part. Empty if it starts with one.
   *
   * @param isFile whether the path is known to end in a file
   */
  public static String tableOf(String path, boolean isFile) {
    List<String> names = List.of(path.split("/", -1));
    int last = names.size() - 1;
    int end = 0;
    while (end <= last
        && !(end == last && isPart(names.get(end)))
        && !(isPartition(names.get(end)) && !(end == last && isFile))) {
      end++;
    }
    return String.join("/", names.subList(0, end));
  }
}
