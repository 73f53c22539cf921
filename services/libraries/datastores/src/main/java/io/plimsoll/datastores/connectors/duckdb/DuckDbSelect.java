package io.plimsoll.datastores.connectors.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.duckdb.ConditionTree;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.duckdb.SelectTree;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SelectChecks;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;

/** Users' SQL over a DuckDB file. In read-only mode, COPY could still overwrite that very file. */
final class DuckDbSelect {
  private DuckDbSelect() {}

  static RowSource source(SqlSession session, String select) throws SQLException {
    check(SelectTree.parse(session, select));
    // Unlike a plain statement, query() refuses to write.
    String source =
        "query(" + DuckDbLiterals.text("SELECT * FROM " + SelectChecks.wrapped(select)) + ")";
    try {
      return new RowSource(
          ContainerDescription.Kind.COMPUTED, source, DuckDbCatalog.columnsOf(session, source));
    } catch (SQLException e) {
      throw SelectChecks.invalid(session.syntax().compileError(e).orElseThrow(() -> e));
    }
  }

  static String condition(SqlSession session, String condition) throws SQLException {
    check(ConditionTree.parse(session, condition).statement());
    return condition;
  }

  private static void check(JsonNode node) {
    if (SelectTree.isOtherStatement(node)) {
      throw SelectChecks.notOnlyReading();
    }
    if (SelectTree.runsText(node)) {
      throw refused(node);
    }
    if (node.path("type").asText().equals("TABLE_FUNCTION")
        && !SelectTree.isGenerator(node.path("function"))) {
      throw refused(node.path("function"));
    }
    node.forEach(DuckDbSelect::check);
  }

  private static UnreadableException refused(JsonNode function) {
    return new UnreadableException(
        "The SELECT may not use %s. Read the database's own tables and views."
            .formatted(Text.quoted(function.path("function_name").asText())));
  }
}
