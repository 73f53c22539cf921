package io.plimsoll.datastores.engines.sqlite;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.aggregates.RowSource;
import io.plimsoll.datastores.aggregates.SourceColumn;
import io.plimsoll.datastores.aggregates.SqlSession;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.SelectChecks;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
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

  static RowSource source(ReadOnlyTransaction transaction, String select, boolean withFields)
      throws SQLException {
    String strict = withStrictNames(select);
    if (!QUERY.matcher(strict).lookingAt()) {
      throw SelectChecks.notOnlyReading();
    }
    // Text that is whole on its own cannot close the parenthesis around it.
    compile(transaction, strict, SelectChecks::invalid);
    String wrapped = SelectChecks.wrapped(strict);
    compile(transaction, "SELECT 1 FROM " + wrapped, error -> SelectChecks.notOnlyReading());
    List<SourceColumn> fields =
        withFields
            ? SqliteTypes.byValues(
                transaction,
                wrapped,
                transaction.columns("SELECT * FROM " + wrapped + " LIMIT 0", SqliteSelect::fields))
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

  /** EXPLAIN does not run the statement, so its messages hold only the statement's own words. */
  private static void compile(
      SqlSession session, String sql, Function<String, UnreadableException> refusal)
      throws SQLException {
    try {
      session.execute("EXPLAIN " + sql);
    } catch (SQLException e) {
      throw refusal.apply(SqliteFailures.complaint(e).orElseThrow(() -> e));
    }
  }

  /** The driver calls a column without a type NUMERIC. */
  private static List<SourceColumn> fields(ResultSetMetaData columns) throws SQLException {
    List<SourceColumn> fields = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      boolean typed = !columns.getTableName(i).isEmpty();
      String type = columns.getColumnTypeName(i);
      fields.add(
          SqliteTypes.field(
              columns.getColumnLabel(i), typed && !type.equals("NUMERIC") ? type : ""));
    }
    return fields;
  }
}
