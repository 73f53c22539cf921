package io.plimsoll.datastores.tables;

import io.plimsoll.core.containers.CommitPage;
import io.plimsoll.datastores.sql.SqlSession;
import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A table whose log says which files and rows it has, for one reading. Its methods throw {@link
 * io.plimsoll.datastores.UnreadableException} for a damaged log, and for a feature that they cannot
 * read.
 */
public interface LakeTable {
  /**
   * The table as it is now.
   *
   * @param duckDb for metadata that is stored in Parquet
   * @param earlier what was last read under this name, of which nothing need be read again. It may
   *     be of a table that has since been replaced.
   */
  TableSnapshot snapshot(SqlSession duckDb, @Nullable TableSnapshot earlier)
      throws IOException, SQLException;

  /**
   * The commits that changed rows. If there is none, this must cost next to nothing.
   *
   * @param cursor from an earlier page; null, or another format's, asks for the newest alone
   */
  CommitPage commitsAfter(@Nullable String cursor) throws IOException;
}
