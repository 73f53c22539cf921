package io.plimsoll.catalog.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jdbi.v3.core.ConnectionException;
import org.jdbi.v3.core.statement.DefaultStatementBuilder;
import org.jdbi.v3.core.statement.StatementBuilder;
import org.jdbi.v3.core.statement.StatementBuilderFactory;
import org.jdbi.v3.core.statement.StatementContext;
import org.sqlite.SQLiteConnection;
import org.sqlite.core.CoreStatement;
import org.sqlite.core.DB;

/**
 * Keeps each connection's prepared statements. Preparing one takes SQLite longer than running it,
 * and unlike PostgreSQL's driver, its own keeps none.
 */
final class SqliteStatementCache implements StatementBuilderFactory {
  static final int MOST_KEPT = 200;

  private final Map<SQLiteConnection, StatementBuilder> byConnection = new ConcurrentHashMap<>();

  @Override
  public StatementBuilder createStatementBuilder(Connection pooled) {
    try {
      byConnection.keySet().removeIf(it -> it.getDatabase().isClosed());
      return byConnection.computeIfAbsent(pooled.unwrap(SQLiteConnection.class), Statements::new);
    } catch (SQLException e) {
      throw new ConnectionException(e);
    }
  }

  /** A statement is lent out while it runs, so the same SQL can run again inside it. */
  private static final class Statements extends DefaultStatementBuilder {
    private final SQLiteConnection connection;
    private final Map<String, PreparedStatement> idle = new LinkedHashMap<>();
    private final IdentityHashMap<Statement, String> lent = new IdentityHashMap<>();

    Statements(SQLiteConnection connection) {
      this.connection = connection;
    }

    @Override
    public PreparedStatement create(Connection pooled, String sql, StatementContext context)
        throws SQLException {
      PreparedStatement kept = idle.remove(sql);
      PreparedStatement statement = kept != null ? kept : connection.prepareStatement(sql);
      lent.put(statement, sql);
      return statement;
    }

    @Override
    public void close(Connection pooled, String written, Statement statement) throws SQLException {
      String sql = lent.remove(statement);
      // The driver discards a statement that has failed.
      if (sql == null
          || idle.containsKey(sql)
          || !(statement instanceof CoreStatement core)
          || core.pointer.isClosed()) {
        super.close(pooled, written, statement);
        return;
      }
      // One whose rows were not all read would keep its transaction open.
      core.pointer.safeRunInt(DB::reset);
      PreparedStatement prepared = (PreparedStatement) statement;
      // Unlike clearParameters, this does not make SQLite plan a join anew at its next run.
      prepared.clearBatch();
      idle.put(sql, prepared);
      if (idle.size() > MOST_KEPT) {
        var oldest = idle.values().iterator();
        oldest.next().close();
        oldest.remove();
      }
    }
  }
}
