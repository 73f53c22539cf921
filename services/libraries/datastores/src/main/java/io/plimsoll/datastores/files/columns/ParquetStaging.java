package io.plimsoll.datastores.files.columns;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.storage.FilePart;
import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.storage.StorageView;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Fetches only those parts of remote Parquet files that DuckDB is going to read. */
public final class ParquetStaging {
  /** Most footers are shorter. */
  private static final int TAIL_BYTES = 16 * 1024;

  /** A footer ends in its length and four letters. */
  private static final int END_BYTES = 8;

  /** An old writer leaves the header of a dictionary out of a chunk's size. */
  private static final int SLACK_BYTES = 100;

  private static final String CHUNKS =
      """
      SELECT file_name, path_in_schema, least(nullif(dictionary_page_offset, 0), nullif(data_page_offset, 0)),
        total_compressed_size, bloom_filter_offset, bloom_filter_length
      FROM parquet_metadata(%s) WHERE %s
      """;

  private ParquetStaging() {}

  /** They tell the rows and the schema. A file that has none is left for DuckDB to refuse. */
  public static void stageFooters(StorageView storage, List<DataFile> files) throws IOException {
    List<FilePart> tails = new ArrayList<>();
    for (DataFile file : files) {
      tails.add(new FilePart(file.stored(), file.size() - TAIL_BYTES, file.size()));
    }
    storage.stage(tails);
    List<FilePart> footers = new ArrayList<>();
    for (DataFile file : files) {
      long end = file.size() - END_BYTES;
      ByteBuffer last = ByteBuffer.allocate(END_BYTES).order(ByteOrder.LITTLE_ENDIAN);
      try (FileChannel staged = FileChannel.open(file.localPath())) {
        if (end >= 0 && staged.read(last, end) == END_BYTES && last.get(END_BYTES / 2) == 'P') {
          footers.add(new FilePart(file.stored(), end - last.getInt(0), end));
        }
      }
    }
    storage.stage(footers);
  }

  /** DuckDB takes a hole for data, so a statement must be able to name no other column. */
  static void stageColumns(
      StorageView storage, SqlSession session, List<DataFile> files, List<SourceColumn> columns)
      throws IOException, SQLException {
    stageNamed(storage, session, files, columns.stream().map(SourceColumn::name).toList());
  }

  /** The same, by the names that the files have for the columns. */
  public static void stageNamed(
      StorageView storage, SqlSession session, List<DataFile> files, List<String> columns)
      throws IOException, SQLException {
    if (columns.isEmpty()) {
      return;
    }
    // The names of a nested column's leaves start with its own and a comma. DuckDB makes up a name
    // for a column that has none.
    String isWanted =
        columns.stream()
            .flatMap(it -> Stream.of("", it, it.split("\\.", -1)[0]))
            .distinct()
            .map(
                it ->
                    "starts_with(lower(path_in_schema) || ', ', lower("
                        + DuckDbLiterals.text(it + ", ")
                        + "))")
            .collect(joining(" OR "));
    Map<String, StorageEntry> byPath =
        files.stream().collect(toMap(it -> it.localPath().toString(), DataFile::stored));
    List<List<FilePart>> parts =
        session.rows(
            CHUNKS.formatted(DataFile.sqlList(files), isWanted),
            row -> partsOf(requireNonNull(byPath.get(row.getString(1))), row));
    storage.stage(parts.stream().flatMap(List::stream).toList());
  }

  /** DuckDB looks a value up in the Bloom filter, whose length older writers do not give. */
  private static List<FilePart> partsOf(StorageEntry file, ResultSet chunk) throws SQLException {
    long start = chunk.getLong(3);
    FilePart values = new FilePart(file, start, start + chunk.getLong(4) + SLACK_BYTES);
    long filter = chunk.getLong(5);
    long length = chunk.getLong(6);
    return filter == 0
        ? List.of(values)
        : List.of(
            values, new FilePart(file, filter, length == 0 ? Long.MAX_VALUE : filter + length));
  }
}
