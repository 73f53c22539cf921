package io.plimsoll.datastores.connectors.sqlite;

import io.plimsoll.datastores.databases.ConnectionFailure;
import io.plimsoll.datastores.databases.Dialect;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableCatalog;
import io.plimsoll.datastores.sql.ConditionGuard;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SqlSyntax;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteLimits;

/** An SQLite file, opened for each reading. */
public final class SqliteDialect implements Dialect {

  private final Path file;

  public SqliteDialect(Path file) {
    this.file = file;
  }

  @Override
  public String name() {
    return "sqlite";
  }

  @Override
  public boolean isEmbedded() {
    return true;
  }

  @Override
  public Connection connect() throws SQLException {
    // For a missing file the driver would try whether it can create one.
    if (!Files.isRegularFile(file)) {
      throw new ConnectionFailure(null, SqliteFailures.CANNOT_OPEN);
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    // A wait inside SQLite could not be cancelled.
    config.setBusyTimeout(0);
    Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    try (Statement statement = connection.createStatement()) {
      // Read-only still allows ATTACH and VACUUM INTO, which both attach a file.
      connection.unwrap(SQLiteConnection.class).setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
      statement.execute("PRAGMA query_only = true");
      SqliteFunctions.addTo(connection);
      connection.setAutoCommit(false);
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public boolean isPooled() {
    return false;
  }

  @Override
  public SqlSyntax syntax() {
    return new SqliteSyntax();
  }

  @Override
  public TableCatalog catalog() {
    return new SqliteCatalog();
  }

  @Override
  public RowSource computedSource(
      ReadOnlyTransaction transaction, String select, boolean withColumns) throws SQLException {
    return SqliteSelect.source(transaction, select, withColumns);
  }

  @Override
  public ConditionGuard guard(ReadOnlyTransaction transaction) {
    return SqliteSelect::withStrictNames;
  }

  @Override
  public FailureKind kindOf(SQLException failure) {
    return SqliteFailures.errorOf(failure).kind();
  }

  @Override
  public String explain(SQLException failure, String container) {
    return SqliteFailures.explain(failure, container);
  }
}
