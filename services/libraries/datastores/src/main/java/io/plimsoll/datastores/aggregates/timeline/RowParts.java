package io.plimsoll.datastores.aggregates.timeline;

import io.plimsoll.datastores.sql.SourceColumn;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Lets a source be counted a part at a time, so that a part which is known is not read again. */
public interface RowParts {
  /** A source that always has all its rows. */
  RowParts WHOLE = new RowParts() {};

  /** Counts the rows that the source has just now. */
  interface Pass {
    PartCounts run() throws SQLException;
  }

  /** Counts that hold each row once. */
  default List<PartCounts> count(
      SourceColumn time, boolean takesNumbers, @Nullable SourceColumn load, Pass pass)
      throws SQLException {
    return List.of(pass.run());
  }

  /** Gives the source enough rows to tell which columns may hold times. */
  default void showSample() throws SQLException {}

  /** Empty if the source itself is to be asked. */
  default OptionalLong total() throws SQLException {
    return OptionalLong.empty();
  }
}
