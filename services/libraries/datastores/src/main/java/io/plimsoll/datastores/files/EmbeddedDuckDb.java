package io.plimsoll.datastores.files;

import static java.util.Objects.requireNonNull;

import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.MemoryBudget;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.duckdb.DuckDbLockdown;
import io.plimsoll.datastores.files.formats.Utf8Copies;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One datastore's DuckDB: started by the first query, and confined to the root folder. */
final class EmbeddedDuckDb implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedDuckDb.class);

  private final Storage storage;
  private final Path spillFolder;
  private final int memoryMib;
  private final MemoryBudget.Claim claim;
  private final Set<Query> running = ConcurrentHashMap.newKeySet();
  private @Nullable Instance instance;
  private long leases;
  private volatile boolean closed;

  EmbeddedDuckDb(Storage storage, Path spillFolder, MemoryBudget memory) {
    this.memoryMib = memory.shareMib();
    this.claim = memory.newClaim();
    this.storage = storage;
    this.spillFolder = spillFolder;
  }

  Query newQuery(StepTimer timer, String subject) {
    return new Query(timer, subject);
  }

  /** Cancels the running queries. DuckDB itself stops when the last of them has. */
  @Override
  public void close() {
    closed = true;
    running.forEach(Query::cancel);
    stop();
  }

  /** A connection, and a folder of its own that DuckDB may read. */
  private record Lease(Connection connection, Path scratch) {}

  private Lease connect() throws IOException, SQLException {
    Path realRoot = storage.localRoot();
    synchronized (this) {
      if (closed) {
        throw UnreadableException.closed();
      }
      if (instance == null || !instance.root().equals(realRoot)) {
        stop();
        instance = start(realRoot);
      }
      return new Lease(
          instance.connection().duplicate(), instance.spill().resolve("copies-" + ++leases));
    }
  }

  private Instance start(Path realRoot) throws SQLException {
    Path spill;
    try {
      spill =
          Files.createTempDirectory(Files.createDirectories(spillFolder), "duckdb-").toRealPath();
    } catch (IOException e) {
      throw DuckDbLockdown.cannotSpill();
    }
    // Not through DriverManager, which does not see drivers of another class loader.
    Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", new Properties());
    Instance started = new Instance((DuckDBConnection) connection, realRoot, spill);
    try {
      DuckDbLockdown.apply(connection, spill, List.of(realRoot, spill), memoryMib);
    } catch (SQLException e) {
      started.close();
      throw e;
    }
    return started;
  }

  private synchronized void stop() {
    if (instance != null) {
      instance.close();
      instance = null;
    }
  }

  /** An in-memory database, which lives for as long as a connection to it does. */
  private record Instance(DuckDBConnection connection, Path root, Path spill) {
    void close() {
      try {
        connection.close();
        Files.deleteIfExists(spill);
      } catch (IOException | SQLException e) {
        LOG.warn("The temporary folder {} was left behind", spill);
      }
    }
  }

  /** What a query does with its connection. */
  interface Work<T> {
    T apply(SqlSession session) throws IOException, SQLException;
  }

  /** Work on a connection of its own, which another thread may cancel at any moment. */
  final class Query {
    private final Cancellation cancellation = new Cancellation();
    private final StepTimer timer;
    private final String subject;

    private @Nullable Utf8Copies copies;

    private Query(StepTimer timer, String subject) {
      this.timer = timer;
      this.subject = subject;
    }

    <T> T run(Work<T> work) throws IOException, SQLException {
      running.add(this);
      try {
        Lease lease = connect();
        try (Connection connection = lease.connection();
            Utf8Copies own = new Utf8Copies(lease.scratch())) {
          copies = own;
          return work.apply(new DuckDbSession(connection, claim, cancellation, timer, subject));
        }
      } catch (SQLException e) {
        if (FileFailures.isFatal(e)) {
          stop();
        }
        throw e;
      } finally {
        running.remove(this);
      }
    }

    /** Those of the work that is running. */
    Utf8Copies copies() {
      return requireNonNull(copies);
    }

    void cancel() {
      cancellation.cancel();
    }
  }
}
