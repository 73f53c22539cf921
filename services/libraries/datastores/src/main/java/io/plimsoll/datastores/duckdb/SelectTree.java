package io.plimsoll.datastores.duckdb;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.sql.SelectChecks;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Set;

/** A SELECT as DuckDB's own parser sees it, so that what is checked is what would run. */
public final class SelectTree {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static final Set<String> READING_NODES =
      Set.of("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE");

  private static final Set<String> GENERATORS =
      Set.of("range", "generate_series", "unnest", "json_each", "json_tree");

  /** These take SQL as text, which would escape the check. */
  private static final Set<String> REFUSED =
      Set.of("query", "json_execute_serialized_sql", "json_serialize_plan");

  private SelectTree() {}

  /** Binds and runs nothing. Text that is whole on its own cannot close a parenthesis around it. */
  public static JsonNode parse(SqlSession session, String select) throws SQLException {
    String json =
        session.row(
            "SELECT CAST(json_serialize_sql(" + DuckDbLiterals.text(select) + ") AS VARCHAR)",
            row -> row.getString(1));
    JsonNode tree;
    try {
      tree = JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw SelectChecks.invalid("it is nested too deeply");
    }
    if (tree.path("error_type").asText().equals("parser")) {
      throw SelectChecks.invalid(Text.shortened(tree.path("error_message").asText()));
    }
    if (tree.path("statements").size() != 1) {
      throw SelectChecks.notOnlyReading();
    }
    return tree;
  }

  public static String write(SqlSession session, JsonNode tree) throws SQLException {
    return session.row(
        "SELECT json_deserialize_sql(" + DuckDbLiterals.text(tree.toString()) + ")",
        row -> row.getString(1));
  }

  public static JsonNode expression(SqlSession session, String sql) throws SQLException {
    return parse(session, "SELECT " + sql).at("/statements/0/node/select_list/0");
  }

  /** Whether a node, leaving its children aside, is a statement that does more than select. */
  public static boolean isOtherStatement(JsonNode node) {
    String type = node.path("type").asText();
    return type.equals("SHOW_REF") || (type.endsWith("_NODE") && !READING_NODES.contains(type));
  }

  public static boolean runsText(JsonNode function) {
    return REFUSED.contains(nameOf(function));
  }

  /** Whether a table function makes rows of its arguments alone. */
  public static boolean isGenerator(JsonNode function) {
    return GENERATORS.contains(nameOf(function));
  }

  private static String nameOf(JsonNode function) {
    return function.path("function_name").asText().toLowerCase(Locale.ROOT);
  }
}
