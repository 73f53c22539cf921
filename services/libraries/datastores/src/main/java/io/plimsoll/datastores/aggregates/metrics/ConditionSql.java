package io.plimsoll.datastores.aggregates.metrics;

import io.plimsoll.core.input.BusinessDates;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.UserSql;
import io.plimsoll.datastores.TimedOutException;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.sql.ConditionGuard;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SeriesException;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns the filters and conditions that people write into SQL that can share a statement. */
public final class ConditionSql {
  private final SqlSession session;
  private final RowSource source;
  private final ConditionGuard guard;
  private final LocalDate businessDate;
  private final Map<String, String> enclosed = new HashMap<>();
  private final Set<String> compiled = new HashSet<>();

  public ConditionSql(
      SqlSession session, RowSource source, ConditionGuard guard, LocalDate businessDate) {
    this.session = session;
    this.source = source;
    this.guard = guard;
    this.businessDate = businessDate;
  }

  /**
   * The text in parentheses that it cannot close, and on lines of its own, so that a comment ends.
   */
  String enclose(String field, String written) throws SQLException {
    String sql = enclosed.get(written);
    if (sql == null) {
      sql = "(\n" + checked(field, written) + "\n)";
      enclosed.put(written, sql);
    }
    return sql;
  }

  /** Has the engine check what {@link #enclose} returned, without reading a row. */
  public void validate(String field, String sql) throws SQLException {
    compile(field, "SELECT 1 FROM %s WHERE %s AND 1 = 0".formatted(source.sql(), sql));
  }

  /** Runs a statement that reads no rows, and blames the field if the engine rejects it. */
  public void compile(String field, String statement) throws SQLException {
    try {
      if (!compiled.contains(statement)) {
        session.execute(statement);
        compiled.add(statement);
      }
    } catch (SQLException e) {
      String explanation = session.explainIfRecoverable(e).orElseThrow(() -> e);
      throw SeriesException.invalid(
          field,
          session
              .syntax()
              .compileError(e)
              .map(words -> "%s is not valid: %s.".formatted(subject(field), words))
              .orElseGet(() -> subject(field) + " was rejected. " + explanation));
    }
  }

  private String checked(String field, String written) throws SQLException {
    String text;
    try {
      // Checked again, since all that keeps it read-only is that it has no semicolon.
      text = BusinessDates.fill(UserSql.condition(subject(field), written), businessDate);
    } catch (InvalidInputException e) {
      throw SeriesException.invalid(field, e.getMessage() + ".");
    }
    ParenthesisCheck parenthesisCheck = ParenthesisCheck.of(text);
    if (parenthesisCheck == ParenthesisCheck.BREAKS) {
      throw SeriesException.invalid(
          field, subject(field) + " is not valid: its parentheses do not pair up.");
    }
    String sql = guarded(field, text);
    if (parenthesisCheck == ParenthesisCheck.UNSURE) {
      // Text that closes a parenthesis fails the first, and text that closes a CASE the second.
      for (String form : List.of("CASE WHEN\n%s\nTHEN 1 END = 1", "(\n%s\n)")) {
        compile(
            field,
            session
                .syntax()
                .compileOnly(
                    "SELECT 1 FROM %s WHERE %s AND 1 = 0"
                        .formatted(source.sql(), form.formatted(sql))));
      }
    }
    return sql;
  }

  /** A guard is the one that checks a computed container's SELECT, and speaks of that. */
  private String guarded(String field, String text) throws SQLException {
    try {
      return guard.checked(text);
    } catch (TimedOutException e) {
      throw e;
    } catch (UnreadableException e) {
      throw SeriesException.invalid(
          field,
          e.getMessage()
              .replaceFirst("^The SELECT", subject(field))
              .replaceFirst("^The query", subject(field) + "'s subquery"));
    }
  }

  private static String subject(String field) {
    return "The " + field.substring(field.indexOf('.') + 1);
  }
}
