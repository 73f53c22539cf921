package io.plimsoll.datastores.connectors.sqlite;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SelectChecks;
import io.plimsoll.datastores.sql.SourceColumn;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A computed container's SELECT, as SQLite checks it. */
final class SqliteSelect {
  /** Text, names and comments. Only a name in double quotes is captured. */
  private static final Pattern QUOTED =
      Pattern.compile(
          "\"((?:[^\"]++|\"\")*+)\"|'[^']*+'|`[^`]*+`|\\[[^]]*+]|--[^\n]*+|(?s:/\\*.*?\\*/)");

  /** A PRAGMA would take effect as it is compiled, and some hold for the whole process. */
  private static final Pattern QUERY =
      Pattern.compile("(?is)(?:\\s++|--[^\n]*+|/\\*.*?\\*/)*+(SELECT|WITH|VALUES)\\b");

  private SqliteSelect() {}

  static RowSource source(ReadOnlyTransaction transaction, String select, boolean withColumns)
      throws SQLException {
    String strict = withStrictNames(select);
    if (!QUERY.matcher(strict).lookingAt()) {
      throw SelectChecks.notOnlyReading();
    }
    // Text that is whole on its own cannot close the parenthesis around it.
    SelectChecks.compile(transaction, "EXPLAIN " + strict, SelectChecks::invalid);
    String wrapped = SelectChecks.wrapped(strict);
    SelectChecks.compile(
        transaction, "EXPLAIN SELECT 1 FROM " + wrapped, error -> SelectChecks.notOnlyReading());
    List<SourceColumn> fields =
        withColumns
            ? SqliteTypes.byValues(
                transaction,
                wrapped,
                transaction.columns("SELECT * FROM " + wrapped + " LIMIT 0", SqliteSelect::column))
            : List.of();
    return new RowSource(ContainerDescription.Kind.COMPUTED, wrapped, fields);
  }

  /** SQLite would take a misspelt name in double quotes for text, and say nothing. */
  static String withStrictNames(String sql) {
    return QUOTED
        .matcher(sql)
        .replaceAll(
            quoted ->
                Matcher.quoteReplacement(
                    quoted.group(1) == null
                        ? quoted.group()
                        : SqliteSyntax.identifier(quoted.group(1).replace("\"\"", "\""))));
  }

  /** The driver calls a column without a type NUMERIC. */
  private static SourceColumn column(ResultSetMetaData columns, int i) throws SQLException {
    String type = columns.getColumnTypeName(i);
    boolean typed = !columns.getTableName(i).isEmpty() && !type.equals("NUMERIC");
    return SqliteTypes.field(columns.getColumnLabel(i), typed ? type : "");
  }
}
