package io.plimsoll.datastores.duckdb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.datastores.sql.SelectChecks;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A filter or a condition as DuckDB's own parser sees it. */
public record ConditionTree(JsonNode statement) {
  private static final String WHERE = "/statements/0/node/where_clause";

  /** Binds and runs nothing. Only text that is one expression passes both forms. */
  public static ConditionTree parse(SqlSession session, String condition) throws SQLException {
    JsonNode tree = SelectTree.parse(session, "SELECT 1 WHERE (\n" + condition + "\n)");
    SelectTree.parse(session, "SELECT CASE WHEN\n" + condition + "\nTHEN 1 END");
    if (tree.findParents("class").stream().anyMatch(node -> node.path("columns").booleanValue())) {
      throw SelectChecks.invalid("it may not use COLUMNS");
    }
    if (tree.findValuesAsText("class").contains("POSITIONAL_REFERENCE")) {
      throw SelectChecks.invalid("it must name each column, and not give its number");
    }
    return new ConditionTree(tree);
  }

  /** Every name that may be a column's. In {@code note.upper()} it is parsed as a schema's. */
  public Set<String> names() {
    Set<String> names = namesIn(statement);
    Stream.of("schema", "catalog")
        .flatMap(key -> statement.findValuesAsText(key).stream())
        .filter(name -> !name.isEmpty() && !name.equals("main"))
        .forEach(names::add);
    return names;
  }

  /** Those of several parts, joined by dots. */
  public List<String> paths() {
    return statement.findValues("column_names").stream()
        .filter(parts -> parts.size() > 1)
        .map(ConditionTree::pathOf)
        .toList();
  }

  /** Makes one name of each path that is a column's name. */
  public void joinPaths(Predicate<String> isColumn) {
    for (JsonNode parts : statement.findValues("column_names")) {
      String path = pathOf(parts);
      if (isColumn.test(path)) {
        ((ArrayNode) parts).removeAll().add(path);
      }
    }
  }

  private static String pathOf(JsonNode parts) {
    StringJoiner path = new StringJoiner(".");
    parts.forEach(part -> path.add(part.asText()));
    return path.toString();
  }

  public String sql(SqlSession session) throws SQLException {
    String select = SelectTree.write(session, statement);
    return select.substring(select.indexOf("WHERE") + "WHERE".length()).strip();
  }

  /**
   * Casts some columns of text to whole numbers wherever they are compared with no text. So {@code
   * month < 3} takes a number, and {@code year || month = '202602'} keeps its leading zero.
   */
  public void castInComparisons(SqlSession session, Predicate<String> isNumber)
      throws SQLException {
    castIn(statement, false, session, isNumber);
  }

  private static void castIn(
      JsonNode node, boolean compared, SqlSession session, Predicate<String> isNumber)
      throws SQLException {
    String kind = node.path("class").asText();
    JsonNode names = node.path("column_names");
    if (compared && names.size() == 1 && isNumber.test(names.get(0).asText())) {
      String cast = "CAST(" + DuckDbLiterals.identifier(names.get(0).asText()) + " AS BIGINT)";
      ((ObjectNode) node).removeAll().setAll((ObjectNode) SelectTree.expression(session, cast));
    } else if (!kind.equals("SUBQUERY") && !kind.equals("CAST")) {
      boolean takesNumbers =
          switch (kind) {
            case "COMPARISON", "BETWEEN" ->
                Stream.of("left", "right", "input", "lower", "upper")
                    .map(node::path)
                    .noneMatch(ConditionTree::mayBeText);
            case "FUNCTION" -> node.path("function_name").asText().matches("[-+*/%]+|make_date");
            default -> compared && kind.isEmpty();
          };
      for (JsonNode child : node) {
        castIn(child, takesNumbers, session, isNumber);
      }
    }
  }

  private static boolean mayBeText(JsonNode operand) {
    return operand.findValuesAsText("kind").contains("STRING")
        && !operand
            .path("function_name")
            .asText()
            .matches("[-+*/%]+|year|month|day|hour|date_?part");
  }

  /** A condition on the keys alone that is true wherever this one can be. */
  public String onKeys(SqlSession session, Predicate<String> isKey) throws SQLException {
    JsonNode copy = statement.deepCopy();
    ((ObjectNode) copy.at("/statements/0/node"))
        .set(
            "where_clause",
            loosened(copy.at(WHERE), isKey, SelectTree.expression(session, "true")));
    return new ConditionTree(copy).sql(session);
  }

  private static JsonNode loosened(JsonNode node, Predicate<String> isKey, JsonNode always) {
    if (node.path("class").asText().equals("CONJUNCTION")) {
      ArrayNode children = (ArrayNode) node.path("children");
      for (int i = 0; i < children.size(); i++) {
        children.set(i, loosened(children.get(i), isKey, always));
      }
      return node;
    }
    Set<String> names = namesIn(node);
    boolean onlyKeys = !names.isEmpty() && names.stream().allMatch(isKey);
    List<String> classes = node.findValuesAsText("class");
    return onlyKeys && Stream.of("SUBQUERY", "STAR").noneMatch(classes::contains) ? node : always;
  }

  private static Set<String> namesIn(JsonNode node) {
    Set<String> names = new LinkedHashSet<>();
    node.findValues("column_names")
        .forEach(parts -> parts.forEach(part -> names.add(part.asText())));
    return names;
  }
}
