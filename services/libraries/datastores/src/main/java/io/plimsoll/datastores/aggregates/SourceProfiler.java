package io.plimsoll.datastores.aggregates;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.datastores.ReadResult;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.sql.ConditionGuard;
import io.plimsoll.datastores.sql.Feature;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SeriesException;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Describes or profiles a source that has all of its fields. */
public enum SourceProfiler {
  DESCRIBE,
  PROFILE;

  private record Batch(long rows, List<ContainerDescription.Column> columns) {}

  public ReadResult inspect(
      SqlSession session, RowSource source, ReadTarget target, Instant takenAt)
      throws SQLException {
    if (this == DESCRIBE) {
      return new ReadResult(
          new AggregateReader(
                  session,
                  source,
                  ConditionGuard.NONE,
                  target,
                  ReadingRequest.of(Set.of()),
                  takenAt)
              .measure(),
          new ContainerDescription(
              target.container(),
              source.kind(),
              source.columns().stream().map(field -> field.toColumn(null)).toList()));
    }
    try {
      session.require(Feature.PROFILES);
    } catch (SeriesException e) {
      throw new UnreadableException(String.valueOf(e.getMessage()));
    }
    List<Batch> batches = batches(session, source);
    return new ReadResult(
        Reading.of(
            takenAt, List.of(MeasuredValue.rowCount(batches.get(0).rows(), ValueSource.EXACT))),
        new ContainerDescription(
            target.container(),
            source.kind(),
            batches.stream().flatMap(batch -> batch.columns().stream()).toList()));
  }

  /** At least one. Distinct counts take much memory, so batches get smaller if that runs out. */
  private static List<Batch> batches(SqlSession session, RowSource source) throws SQLException {
    List<Batch> batches = new ArrayList<>();
    List<SourceColumn> left = source.columns();
    int most = session.syntax().profiledAtOnce();
    while (batches.isEmpty() || !left.isEmpty()) {
      int size = Math.min(most, left.size());
      try {
        batches.add(profile(session, source, left.subList(0, size)));
        left = left.subList(size, left.size());
      } catch (SQLException e) {
        if (size <= 1 || !session.isOutOfMemory(e)) {
          throw e;
        }
        most = size / 2;
      }
    }
    return batches;
  }

  /** Each batch counts the rows anew, so that a load between two cannot distort its NULLs. */
  private static Batch profile(SqlSession session, RowSource source, List<SourceColumn> fields)
      throws SQLException {
    StringJoiner sql =
        new StringJoiner(", ", "SELECT ", " FROM " + source.sql())
            .add(session.syntax().count() + "(*)");
    fields.forEach(field -> sql.add(ColumnProfile.aggregates(field, session.syntax())));
    return session.row(
        sql.toString(),
        row -> {
          long rows = row.getLong(1);
          List<ContainerDescription.Column> columns = new ArrayList<>();
          for (SourceColumn field : fields) {
            int first = 2 + columns.size() * ColumnProfile.WIDTH;
            columns.add(field.toColumn(ColumnProfile.read(field, rows, row, first)));
          }
          return new Batch(rows, columns);
        });
  }
}
