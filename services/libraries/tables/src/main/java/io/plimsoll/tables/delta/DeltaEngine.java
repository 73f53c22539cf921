package io.plimsoll.tables.delta;

import static java.util.Objects.requireNonNull;

import io.delta.kernel.defaults.engine.DefaultExpressionHandler;
import io.delta.kernel.defaults.engine.DefaultFileSystemClient;
import io.delta.kernel.defaults.engine.DefaultJsonHandler;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.ExpressionHandler;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.tables.TableFolder;
import org.jspecify.annotations.Nullable;

/** What Delta Kernel runs on: its own default parts, but for those that need Hadoop. */
final class DeltaEngine implements Engine {
  private final TableFolder folder;
  private final DeltaStorage storage;
  private final @Nullable SqlSession duckDb;

  /** Without DuckDB it cannot read checkpoints. */
  DeltaEngine(TableFolder folder, @Nullable SqlSession duckDb) {
    this.folder = folder;
    this.storage = new DeltaStorage(folder);
    this.duckDb = duckDb;
  }

  @Override
  public ExpressionHandler getExpressionHandler() {
    return new DefaultExpressionHandler();
  }

  @Override
  public JsonHandler getJsonHandler() {
    return new DefaultJsonHandler(storage);
  }

  @Override
  public FileSystemClient getFileSystemClient() {
    return new DefaultFileSystemClient(storage);
  }

  @Override
  public ParquetHandler getParquetHandler() {
    return new CheckpointReader(folder, storage, requireNonNull(duckDb), getJsonHandler());
  }
}
