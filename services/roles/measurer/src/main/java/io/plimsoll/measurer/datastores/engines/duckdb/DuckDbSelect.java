package io.plimsoll.measurer.datastores.engines.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.core.containers.Description;
import io.plimsoll.core.input.Text;
import io.plimsoll.measurer.datastores.UnreadableException;
import io.plimsoll.measurer.datastores.aggregates.Session;
import io.plimsoll.measurer.datastores.aggregates.Source;
import io.plimsoll.measurer.datastores.databases.Selects;
import io.plimsoll.measurer.datastores.files.ConditionTree;
import io.plimsoll.measurer.datastores.files.Literals;
import io.plimsoll.measurer.datastores.files.ReadingRules;
import io.plimsoll.measurer.datastores.files.SelectTree;
import java.sql.SQLException;

/** Users' SQL over a DuckDB file. In read-only mode, COPY could still overwrite that very file. */
final class DuckDbSelect {
  private DuckDbSelect() {}

  static Source source(Session session, String select) throws SQLException {
    check(SelectTree.parse(session, select));
    // Unlike a plain statement, query() refuses to write.
    String source = "query(" + Literals.text("SELECT * FROM " + Selects.wrapped(select)) + ")";
    try {
      return new Source(Description.Kind.COMPUTED, source, DuckDbCatalog.fieldsOf(session, source));
    } catch (SQLException e) {
      throw Selects.invalid(session.syntax().complaint(e).orElseThrow(() -> e));
    }
  }

  static String condition(Session session, String condition) throws SQLException {
    check(ConditionTree.parse(session, condition).statement());
    return condition;
  }

  private static void check(JsonNode node) {
    if (ReadingRules.isOtherStatement(node)) {
      throw Selects.notOnlyReading();
    }
    if (ReadingRules.runsText(node)) {
      throw refused(node);
    }
    if (node.path("type").asText().equals("TABLE_FUNCTION")
        && !ReadingRules.isGenerator(node.path("function"))) {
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
