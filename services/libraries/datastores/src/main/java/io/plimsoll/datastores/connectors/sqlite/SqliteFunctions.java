package io.plimsoll.datastores.connectors.sqlite;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.PatternSyntaxException;
import org.sqlite.Function;
import org.sqlite.core.Codes;

/** What measuring needs and SQLite lacks. Each connection gets its own. */
final class SqliteFunctions {
  static final String NOT_A_NUMBER = "text among numbers";
  static final String BACKTRACKS = "too much backtracking";

  private SqliteFunctions() {}

  static void addTo(Connection connection) throws SQLException {
    Function.create(connection, "regexp", new Regexp(), 2, Function.FLAG_DETERMINISTIC);
    Function.create(connection, "plimsoll_millis", new Millis(), 1, Function.FLAG_DETERMINISTIC);
    Function.create(connection, "plimsoll_sum", new ExactSum(), 1, Function.FLAG_DETERMINISTIC);
    Function.create(connection, "plimsoll_compare", new Compare(), 3, Function.FLAG_DETERMINISTIC);
    // If it were deterministic, SQLite could call it ahead of the rows.
    Function.create(connection, "plimsoll_not_a_number", new NotANumber(), 0, 0);
  }

  /** What {@code text REGEXP pattern} calls. */
  private static final class Regexp extends Function {
    private static final int MOST_KEPT = 1000;

    private final Map<String, BoundedPattern> patterns = new HashMap<>();

    @Override
    protected void xFunc() throws SQLException {
      if (value_type(0) == Codes.SQLITE_NULL || value_type(1) == Codes.SQLITE_NULL) {
        result();
        return;
      }
      if (patterns.size() > MOST_KEPT) {
        patterns.clear();
      }
      try {
        BoundedPattern pattern = patterns.computeIfAbsent(value_text(0), BoundedPattern::new);
        result(pattern.isFoundIn(value_text(1)) ? 1 : 0);
      } catch (PatternSyntaxException e) {
        error("bad pattern: " + e.getDescription());
      } catch (IllegalArgumentException e) {
        error(BACKTRACKS);
      }
    }
  }

  /** ISO 8601 text as milliseconds since 1970, or NULL. SQLite's own takes 30 February. */
  private static final class Millis extends Function {
    private static final DateTimeFormatter ISO =
        new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[XXX][X]")
            .optionalEnd()
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    @Override
    protected void xFunc() throws SQLException {
      String text = requireNonNullElse(value_text(0), "");
      try {
        result(ISO.parse(text.replace(' ', 'T'), Instant::from).toEpochMilli());
      } catch (DateTimeException | ArithmeticException notATime) {
        result();
      }
    }
  }

  /** Fails the statement. */
  private static final class NotANumber extends Function {
    @Override
    protected void xFunc() throws SQLException {
      error(NOT_A_NUMBER);
    }
  }

  /** The sign of a number less a count times a limit, without the rounding of real numbers. */
  private static final class Compare extends Function {
    @Override
    protected void xFunc() throws SQLException {
      try {
        BigDecimal number =
            value_type(0) == Codes.SQLITE_FLOAT ? BigDecimal.valueOf(value_double(0)) : decimal(0);
        result(number.compareTo(decimal(2).multiply(BigDecimal.valueOf(value_long(1)))));
      } catch (NumberFormatException nullOrInfinite) {
        result();
      }
    }

    private BigDecimal decimal(int argument) throws SQLException {
      return new BigDecimal(requireNonNullElse(value_text(argument), ""));
    }
  }
}
