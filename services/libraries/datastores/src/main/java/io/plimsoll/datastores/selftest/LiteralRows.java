package io.plimsoll.datastores.selftest;

import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A few rows that are written into the statement, so that no table is read. */
public record LiteralRows(SqlSession session, Compiler compiler, String from) {

  /** What may have to follow a SELECT of no table. */
  private static final List<String> FROMS =
      List.of("", " FROM DUAL", " FROM (VALUES 1) one_row (x)");

  /** Takes a SELECT as a computed container's. */
  public interface Compiler {
    RowSource source(String select) throws SQLException;
  }

  /** Empty if the engine selects only from tables. A failure that may pass is thrown. */
  public static Optional<LiteralRows> on(SqlSession session, Compiler compiler)
      throws SQLException {
    List<SQLException> failures = new ArrayList<>();
    for (String from : FROMS) {
      try {
        session.execute("SELECT 1 AS n" + from);
        return Optional.of(new LiteralRows(session, compiler, from));
      } catch (SQLException e) {
        var unused = session.explainIfRecoverable(e).orElseThrow(() -> e);
        failures.add(e);
      }
    }
    if (session.syntax().compileError(failures.get(0)).isEmpty()) {
      throw failures.get(0);
    }
    return Optional.empty();
  }

  /** The columns are named a, b and so on. Each row has their values in SQL. */
  RowSource of(List<List<String>> rows) throws SQLException {
    return compiler.source(rows.stream().map(this::select).collect(joining("\nUNION ALL ")));
  }

  /** With the one column a. */
  RowSource column(String... values) throws SQLException {
    return of(Stream.of(values).map(List::of).toList());
  }

  /** What the engine makes of some text. */
  String echo(String text) throws SQLException {
    return session.row(
        select(List.of(session.syntax().literal(text))), row -> String.valueOf(row.getString(1)));
  }

  private String select(List<String> values) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> values.get(i) + " AS " + (char) ('a' + i))
        .collect(joining(", ", "SELECT ", from));
  }
}
