package io.plimsoll.datastores.tables;

import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What deletes rows of one data file.
 *
 * @param location the data file's, as files of positions spell it
 * @param sequence the data file's. Only a later file of values deletes its rows.
 * @param partition tells the data file's partition from all others
 */
public record Deletes(
    @Nullable Vector vector, List<File> files, String location, long sequence, String partition) {
  public static final Deletes NONE = of(null);

  public static Deletes of(@Nullable Vector vector) {
    return new Deletes(vector, List.of(), "", 0, "");
  }

  public boolean isEmpty() {
    return vector == null && files.isEmpty();
  }

  /** A bitmap of deleted rows. Two that are equal delete the same. */
  public interface Vector {
    long rows();

    /** Gives the position of each, from 0. */
    void forEach(TableFolder folder, LongConsumer positions) throws IOException;
  }

  /**
   * A Parquet file of rows to delete.
   *
   * @param path below the datastore's root
   * @param columns those whose values it lists; none if it lists {@code file_path} and {@code pos}
   * @param partition the only one in which its values are deleted; null for all
   */
  public record File(
      String path,
      long size,
      List<TableColumn> columns,
      long sequence,
      @Nullable String partition) {}
}
