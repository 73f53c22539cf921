package io.plimsoll.tables.delta;

import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.defaults.internal.data.vector.DefaultGenericVector;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.exceptions.KernelEngineException;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import io.delta.kernel.utils.FileStatus;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.tables.TableFolder;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads a Delta log's Parquet files for Kernel. DuckDB turns their rows into the JSON of commits.
 */
record CheckpointReader(
    TableFolder folder, DeltaStorage storage, SqlSession duckDb, JsonHandler json)
    implements ParquetHandler {
  private static final int ROWS_AT_ONCE = 5_000;

  /** Some rows of a file, and the query for them. */
  private record Page(String path, String sql) {}

  @Override
  public CloseableIterator<FileReadResult> readParquetFiles(
      CloseableIterator<FileStatus> files, StructType schema, Optional<Predicate> hint)
      throws IOException {
    List<Page> pages = new ArrayList<>();
    try (files) {
      while (files.hasNext()) {
        pages.addAll(pagesOf(files.next().getPath(), schema));
      }
    } catch (SQLException e) {
      throw new IOException(e);
    }
    return Utils.toCloseableIterator(pages.iterator())
        .map(page -> new FileReadResult(read(page, schema), page.path()));
  }

  @Override
  public CloseableIterator<DataFileStatus> writeParquetFiles(
      String directory, CloseableIterator<FilteredColumnarBatch> data, List<Column> statistics) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void writeParquetFileAtomically(
      String path, CloseableIterator<FilteredColumnarBatch> data) {
    throw new UnsupportedOperationException();
  }

  private List<Page> pagesOf(String path, StructType schema) throws IOException, SQLException {
    String source =
        "read_parquet(%s, hive_partitioning = false, file_row_number = true)"
            .formatted(DuckDbLiterals.paths(List.of(folder.fetch(storage.entryAt(path)))));
    List<String> actions =
        DuckDbSyntax.columnsOf(duckDb, source).stream()
            .filter(it -> schema.indexOf(it.name()) >= 0)
            .map(SourceColumn::sql)
            .toList();
    long rows =
        actions.isEmpty() ? 0 : duckDb.row("SELECT count(*) FROM " + source, row -> row.getLong(1));
    List<Page> pages = new ArrayList<>();
    for (long first = 0; first < rows; first += ROWS_AT_ONCE) {
      pages.add(
          new Page(
              path,
              """
              SELECT CAST(to_json(struct_pack(%1$s)) AS VARCHAR) FROM %2$s
              WHERE file_row_number >= %3$s AND file_row_number < %4$s AND (%5$s IS NOT NULL)
              """
                  .formatted(
                      String.join(", ", actions),
                      source,
                      first,
                      first + ROWS_AT_ONCE,
                      String.join(" IS NOT NULL OR ", actions))));
    }
    return pages;
  }

  private ColumnarBatch read(Page page, StructType schema) {
    try {
      Object[] lines = duckDb.rows(page.sql(), row -> row.getString(1)).toArray();
      return json.parseJson(
          DefaultGenericVector.fromArray(StringType.STRING, lines), schema, Optional.empty());
    } catch (SQLException e) {
      throw new KernelEngineException("read a checkpoint", e);
    }
  }
}
