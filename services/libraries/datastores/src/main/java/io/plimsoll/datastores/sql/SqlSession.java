package io.plimsoll.datastores.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** One reading's use of an engine. It can still be used after a statement has failed. */
public interface SqlSession {
  SqlSyntax syntax();

  /**
   * Runs the text as it stands: no character in it is a parameter or an escape.
   *
   * @throws io.plimsoll.datastores.TimedOutException if it takes too long
   */
  <T> List<T> rows(String sql, RowReader<T> reader) throws SQLException;

  void execute(String sql) throws SQLException;

  /**
   * A sentence for a failure that one column can cause. Empty for any other, such as a lost
   * connection, after which it is no use to ask for less.
   */
  Optional<String> explainIfRecoverable(SQLException failure);

  boolean isOutOfMemory(SQLException failure);

  /**
   * Sees to it that the engine has been shown to do something rightly.
   *
   * @throws SeriesException if it does not
   */
  default void require(Feature feature) throws SQLException {}

  /**
   * As {@link #rows}, for a statement on the container's own rows. While those are known to be
   * unchanged, an earlier answer may be given instead.
   *
   * @param key equal for all statements that have the same answer
   * @param lasts whether a row of the answer stays true as time passes
   */
  default <T> List<T> reusableRows(Object key, String sql, RowReader<T> reader, Predicate<T> lasts)
      throws SQLException {
    return rows(sql, reader);
  }

  /** Whether {@link #reusableRows} can tell that the container's rows are unchanged. */
  default boolean reusesAnswers() throws SQLException {
    return false;
  }

  default <T> List<T> reusableRows(String sql, RowReader<T> reader) throws SQLException {
    return reusableRows(sql, sql, reader, row -> true);
  }

  default <T> T row(String sql, RowReader<T> reader) throws SQLException {
    return rows(sql, reader).get(0);
  }

  /** Turns the current row into a value. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;

    default List<T> readAll(ResultSet rows) throws SQLException {
      List<T> all = new ArrayList<>();
      while (rows.next()) {
        all.add(read(rows));
      }
      return all;
    }
  }
}
