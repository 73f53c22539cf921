package io.plimsoll.datastores.connectors.duckdb;

import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.databases.ConnectionFailure;
import io.plimsoll.datastores.databases.DatabaseError;
import io.plimsoll.datastores.databases.Dialect;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableCatalog;
import io.plimsoll.datastores.duckdb.DuckDbLockdown;
import io.plimsoll.datastores.duckdb.DuckDbSyntax;
import io.plimsoll.datastores.sql.ConditionGuard;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SqlSyntax;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBDriver;

/** A DuckDB file. It is open only during a reading, since no loader can write while it is. */
final class DuckDbDialect implements Dialect {
  private static final String NO_FILE = "58P01";
  private static final String LOCKED = "55006";
  private static final String DAMAGED = "XX001";

  private static final int MEMORY_MIB = 512;

  private final TableCatalog catalog = new DuckDbCatalog();
  private final Path file;
  private final Path spillFolder;

  DuckDbDialect(Path file, Path spillFolder) {
    this.file = file;
    this.spillFolder = spillFolder;
  }

  @Override
  public String name() {
    return "duckdb";
  }

  @Override
  public boolean isEmbedded() {
    return true;
  }

  @Override
  public Connection connect() throws SQLException {
    requireDatabase();
    try {
      Files.createDirectories(spillFolder);
    } catch (IOException e) {
      throw DuckDbLockdown.cannotSpill();
    }
    Connection connection = open();
    try {
      DuckDbLockdown.apply(connection, spillFolder, List.of(), MEMORY_MIB);
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  /** A process has one lock on a file, which the first of two readings to end would give up. */
  @Override
  public boolean isShareable() {
    return false;
  }

  @Override
  public boolean isPooled() {
    return false;
  }

  @Override
  public SqlSyntax syntax() {
    return DuckDbSyntax.INSTANCE;
  }

  @Override
  public TableCatalog catalog() {
    return catalog;
  }

  @Override
  public RowSource computedSource(
      ReadOnlyTransaction transaction, String select, boolean withColumns) throws SQLException {
    return DuckDbSelect.source(transaction, select);
  }

  @Override
  public ConditionGuard guard(ReadOnlyTransaction transaction) {
    return condition -> DuckDbSelect.condition(transaction, condition);
  }

  @Override
  public FailureKind kindOf(SQLException failure) {
    return errorOf(failure).kind();
  }

  @Override
  public String explain(SQLException failure, String container) {
    return String.valueOf(failure.getMessage()).startsWith("Permission Error")
        ? "%s reads outside the database's file. Monitor other files through a datastore with a path."
            .formatted(Text.quoted(container))
        : errorOf(failure).explain(container);
  }

  /** DuckDB has no error codes, but its messages start with their kind. */
  private static DatabaseError errorOf(SQLException failure) {
    if (failure instanceof ConnectionFailure) {
      return switch (String.valueOf(failure.getSQLState())) {
        case NO_FILE -> DatabaseError.NO_FILE;
        case LOCKED -> DatabaseError.BUSY;
        default -> DatabaseError.DAMAGED_FILE;
      };
    }
    String message = String.valueOf(failure.getMessage());
    return switch (message.replaceFirst("(?s) Error: .*", "")) {
      case "Out of Memory" -> DatabaseError.OUT_OF_MEMORY;
      case "INTERRUPT" -> DatabaseError.TIMED_OUT;
      case "IO", "Serialization", "FATAL", "INTERNAL" -> DatabaseError.DAMAGED_FILE;
      default ->
          message.contains("in read-only mode") ? DatabaseError.WRITES : DatabaseError.RAISED;
    };
  }

  /** Given a file of another kind, DuckDB would look for an extension that reads it. */
  private void requireDatabase() throws SQLException {
    if (!Files.isRegularFile(file)) {
      throw new ConnectionFailure(NO_FILE, 0);
    }
    try (InputStream in = Files.newInputStream(file)) {
      if (!new String(in.readNBytes(12), StandardCharsets.ISO_8859_1).endsWith("DUCK")) {
        throw new ConnectionFailure(DAMAGED, 0);
      }
    } catch (IOException e) {
      throw new ConnectionFailure(NO_FILE, 0);
    }
  }

  private Connection open() throws SQLException {
    Properties options = new Properties();
    options.setProperty(DuckDBDriver.DUCKDB_READONLY_PROPERTY, "true");
    options.setProperty(DuckDBDriver.JDBC_INSTANCE_CACHE, "false");
    // Opening a file replays its log, which may call for an extension.
    options.setProperty("autoinstall_known_extensions", "false");
    options.setProperty("autoload_known_extensions", "false");
    try {
      return new DuckDBDriver().connect("jdbc:duckdb:" + file, options);
    } catch (SQLException e) {
      boolean locked = String.valueOf(e.getMessage()).contains("Could not set lock");
      throw new ConnectionFailure(locked ? LOCKED : DAMAGED, 0);
    }
  }
}
