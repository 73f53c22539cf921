package io.plimsoll.datastores.files;

import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.schema.SchemaColumn;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.NameMatcher;
import io.plimsoll.datastores.ReadResult;
import io.plimsoll.datastores.TimelineResult;
import io.plimsoll.datastores.aggregates.AggregateReader;
import io.plimsoll.datastores.aggregates.SourceProfiler;
import io.plimsoll.datastores.aggregates.columns.DayRanges;
import io.plimsoll.datastores.aggregates.columns.ProfileReader;
import io.plimsoll.datastores.aggregates.timeline.Candidates;
import io.plimsoll.datastores.aggregates.timeline.PartCounts;
import io.plimsoll.datastores.aggregates.timeline.RowParts;
import io.plimsoll.datastores.aggregates.timeline.TimelineReader;
import io.plimsoll.datastores.files.tables.CountedFiles;
import io.plimsoll.datastores.files.tables.TableRows;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TimeValues;
import io.plimsoll.datastores.sql.TypeFamily;
import io.plimsoll.datastores.tables.TableColumn;
import io.plimsoll.datastores.tables.TableFile;
import io.plimsoll.datastores.tables.TableSnapshot;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one reading of a Delta or Iceberg table. What its log tells exactly is not read again. */
record TableContainerReader(FileContainerReader reader, ReadTarget target, Instant takenAt)
    implements ContainerReader {
  private static final Series SIZE = Series.of(Metric.SIZE_BYTES);
  private static final int SAMPLED_FILES = 3;

  @Override
  public Reading read(ReadingRequest request, AggregateReader.Work work) throws IOException {
    Set<Series> asked = request.series();
    boolean byCommit = asked.contains(Series.STALENESS) && target.freshnessColumn() == null;
    ReadingRequest ofRows =
        (byCommit ? request.without(Series.STALENESS) : request)
            .without(SIZE)
            .without(Series.ROW_COUNT);
    return reader.run(
        session -> {
          TableRows table = open(session);
          Reading reading =
              ofRows.seriesRequests().isEmpty()
                  ? Reading.of(takenAt, List.of())
                  : new FileScan(session, reader, target, ofRows, takenAt).take(work);
          if (asked.contains(Series.ROW_COUNT)) {
            reading = reading.with(MeasuredValue.rowCount(table.count(), ValueSource.EXACT));
          }
          if (asked.contains(SIZE)) {
            long bytes = table.snapshot().files().stream().mapToLong(TableFile::size).sum();
            reading = reading.with(MeasuredValue.of(SIZE, Ratio.of(bytes), ValueSource.EXACT));
          }
          return byCommit ? withAge(reading, table.snapshot().changedAt()) : reading;
        });
  }

  @Override
  public TimelineResult timeline(TimelineRequest request) throws IOException {
    List<String> named =
        Stream.of(request.timeColumn(), request.loadColumn()).filter(Objects::nonNull).toList();
    return reader.run(
        session -> {
          TableRows table = open(session);
          table.show(List.of(), table.columnsNamed(named));
          RowParts parts = new ByFile(this, table, named);
          return FileTimeline.portable(
              reader,
              new TimelineReader(
                      session, table.source(named), request, target.timeZone(), takenAt, parts)
                  .read(null));
        });
  }

  @Override
  public ProfileResult profileDays(ProfileQuery query, boolean listsValues) throws IOException {
    if (query.days().isEmpty()) {
      return ProfileReader.NO_ROWS;
    }
    String time = query.timeColumn();
    return reader.run(
        session -> {
          TableRows table = open(session);
          RowSource source = table.source(time == null ? List.of() : List.of(time));
          Optional<SourceColumn> column =
              Optional.ofNullable(time)
                  .flatMap(
                      name ->
                          NameMatcher.closest(name, source.columns(), SourceColumn::name).stream()
                              .findFirst())
                  .filter(TimeValues::canRead);
          table.show(
              column.isEmpty()
                  ? table.snapshot().files()
                  : filesOfDays(session, table, column.get(), query),
              table.snapshot().columns());
          return new FileProfile(session, reader, target, query, listsValues)
              .read(source, /* skipsRows= */ true);
        });
  }

  @Override
  public ReadResult inspect(SourceProfiler profiler) throws IOException {
    return reader.run(
        session -> {
          TableRows table = open(session);
          TableSnapshot snapshot = table.snapshot();
          table.show(
              profiler == SourceProfiler.PROFILE ? snapshot.files() : List.of(),
              profiler == SourceProfiler.PROFILE ? snapshot.columns() : List.of());
          return profiler.inspect(session, table.source(List.of()), target, takenAt);
        });
  }

  @Override
  public List<SchemaColumn> schema() throws IOException {
    return reader.run(
        session ->
            open(session).snapshot().columns().stream()
                .map(it -> SchemaColumn.declared(it.name(), it.type().sql()))
                .toList());
  }

  private TableRows open(SqlSession session) throws IOException, SQLException {
    return reader.tables().rows(session, target.container());
  }

  private Reading withAge(Reading reading, @Nullable Instant changedAt) {
    if (changedAt == null) {
      return reading.with(
          Gap.error(
              Series.STALENESS,
              "No commit that the table's log still has brought it rows. Set its freshness_column."));
    }
    return changedAt.isAfter(takenAt.plus(Times.CLOCK_SKEW))
        ? reading.with(
            Gap.noData(
                Series.STALENESS,
                "The table's last commit is over five minutes ahead. Check its writer's clock."))
        : reading.with(MeasuredValue.staleness(changedAt, takenAt, ValueSource.FILE_TIME, 0));
  }

  /** A day that does not end at midnight reaches into its neighbours. */
  private List<TableFile> filesOfDays(
      SqlSession session, TableRows table, SourceColumn time, ProfileQuery query)
      throws IOException, SQLException {
    int margin = query.dayEndHour() == 0 ? 0 : 1;
    List<TableFile> files =
        reader
            .tables()
            .counted()
            .mayHaveRows(
                table.snapshot().files(),
                keyOf(table, time),
                query.days().firstKey().minusDays(margin),
                query.days().lastKey().plusDays(margin),
                today());
    Optional<String> range =
        new DayRanges(session.syntax(), time, query, target.timeZone()).ofAllDays();
    return files.size() > 1 && range.isPresent()
        ? table.filesWhere(files, time.name(), range.get())
        : files;
  }

  private CountedFiles.Key keyOf(TableRows table, SourceColumn time) {
    return new CountedFiles.Key(
        target.container(),
        time.name(),
        table.columnsNamed(List.of(time.name())),
        target.timeZone());
  }

  private LocalDate today() {
    return LocalDate.ofInstant(takenAt, target.timeZone());
  }

  /**
   * Counts a table a few files at a time.
   *
   * @param named the columns that the view must always have
   */
  private record ByFile(TableContainerReader owner, TableRows table, List<String> named)
      implements RowParts {
    @Override
    public List<PartCounts> count(
        SourceColumn time, boolean takesNumbers, @Nullable SourceColumn load, Pass pass)
        throws SQLException {
      String loadName = load == null ? null : load.name();
      List<TableColumn> columns =
          columnsWith(Stream.of(time.name(), loadName).filter(Objects::nonNull));
      return unchecked(
          () ->
              owner
                  .reader()
                  .tables()
                  .counted()
                  .count(
                      table,
                      owner.keyOf(table, time),
                      new CountedFiles.Method(takesNumbers, loadName, columns),
                      owner.today(),
                      pass));
    }

    @Override
    public void showSample() throws SQLException {
      List<TableColumn> doubtful =
          columnsWith(
              table.source(List.of()).columns().stream()
                  .filter(it -> it.family() == TypeFamily.TEXT || Candidates.isLikely(it))
                  .map(SourceColumn::name));
      List<TableFile> some =
          table.snapshot().files().stream()
              .filter(it -> it.rows().orElse(1) > 0)
              .limit(SAMPLED_FILES)
              .toList();
      var unused =
          unchecked(
              () -> {
                table.show(some, doubtful);
                return true;
              });
    }

    @Override
    public OptionalLong total() throws SQLException {
      return OptionalLong.of(unchecked(table::count));
    }

    private List<TableColumn> columnsWith(Stream<String> more) {
      return table.columnsNamed(Stream.concat(named.stream(), more).toList());
    }

    private interface Work<T> {
      T run() throws IOException, SQLException;
    }

    private <T> T unchecked(Work<T> work) throws SQLException {
      try {
        return work.run();
      } catch (IOException e) {
        throw FileFailures.of(e, owner.target().container());
      }
    }
  }
}
