package io.plimsoll.datastores.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Set;

/** What the tree of someone's SELECT may hold, whatever DuckDB reads. */
public final class SelectRestrictions {
  private static final Set<String> READING_NODES =
      Set.of("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE");

  private static final Set<String> GENERATORS =
      Set.of("range", "generate_series", "unnest", "json_each", "json_tree");

  /** These take SQL as text, which would escape the check. */
  private static final Set<String> REFUSED =
      Set.of("query", "json_execute_serialized_sql", "json_serialize_plan");

  private SelectRestrictions() {}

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
