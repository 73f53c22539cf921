package io.plimsoll.datastores.connectors.postgres;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.databases.ReadOnlyTransaction;
import io.plimsoll.datastores.databases.TableName;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A computed container's SELECT, as PostgreSQL checks and runs it. */
final class PostgresSelect {
  /** Syntax and names, unsupported features, bad literals, and unknown schemas or databases. */
  private static final Pattern COMPILE_STATES = Pattern.compile("(42|0A|22|3F|3D)...");

  private static final String TYPES =
      """
      SELECT format_type(t.oid, NULL), %s
      FROM unnest((SELECT CAST(ARRAY[%s] AS oid[]) FROM (SELECT) AS one LEFT JOIN %s ON false))
        WITH ORDINALITY AS found (id, place) %s
      ORDER BY found.place
      """;

  private PostgresSelect() {}

  static RowSource source(ReadOnlyTransaction transaction, String select, boolean withColumns)
      throws SQLException {
    String wrapped = "(\n" + select + "\n) AS computed";
    // Text that is whole on its own cannot close the parenthesis around it.
    compile(transaction, "PREPARE plimsoll_alone AS\n" + select, "The SELECT is not valid");
    compile(
        transaction,
        "PREPARE plimsoll_wrapped AS SELECT 1 FROM " + wrapped,
        "The query must be a SELECT that only reads");
    List<String> names =
        withColumns
            ? transaction.columns(
                "SELECT * FROM " + wrapped + " LIMIT 0", ResultSetMetaData::getColumnLabel)
            : List.of();
    if (names.isEmpty()) {
      return new RowSource(ContainerDescription.Kind.COMPUTED, wrapped, List.of());
    }
    // A join may repeat a name, so such columns are numbered.
    List<String> columns =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    Collections.frequency(names, names.get(i)) == 1
                        ? names.get(i)
                        : "plimsoll_column" + (i + 1))
            .map(TableName::quoted)
            .toList();
    boolean repeats = Set.copyOf(names).size() < names.size();
    String source = repeats ? wrapped + " (" + String.join(", ", columns) + ")" : wrapped;
    List<SourceColumn> fields =
        transaction.rows(
            TYPES.formatted(
                PostgresTypes.TRAITS,
                columns.stream().map("pg_typeof(%s)"::formatted).collect(joining(", ")),
                source,
                PostgresTypes.JOIN.formatted("found.id")),
            row ->
                PostgresTypes.column(
                    names.get(row.getRow() - 1),
                    row.getString(1),
                    columns.get(row.getRow() - 1),
                    row,
                    2));
    return new RowSource(ContainerDescription.Kind.COMPUTED, source, fields);
  }

  /** PREPARE neither plans nor runs, so its messages hold nothing but the SELECT's own words. */
  private static void compile(SqlSession session, String sql, String refusal) throws SQLException {
    try {
      // A reading may check several SELECTs, under the same names.
      session.execute("DEALLOCATE ALL;" + sql);
    } catch (PSQLException e) {
      ServerErrorMessage error = e.getServerErrorMessage();
      if (error == null
          || error.getWhere() != null
          || !COMPILE_STATES.matcher(String.valueOf(e.getSQLState())).matches()) {
        throw e;
      }
      String where = error.getPosition() > 0 ? " in line " + line(sql, error.getPosition()) : "";
      String hint = error.getHint() == null ? "" : " " + Text.shortened(error.getHint());
      throw new UnreadableException(
          "%s: %s%s (SQLSTATE %s).%s"
              .formatted(
                  refusal,
                  Text.shortened(String.valueOf(error.getMessage())),
                  where,
                  e.getSQLState(),
                  hint));
    }
  }

  /** The SELECT starts on the statement's second line. */
  private static long line(String sql, int position) {
    return Math.max(1, sql.codePoints().limit(position - 1L).filter(c -> c == '\n').count());
  }
}
