package io.plimsoll.datastores.files;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.containers.TimeColumns;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.TimelineResult;
import io.plimsoll.datastores.aggregates.timeline.Candidates;
import io.plimsoll.datastores.aggregates.timeline.TimelineReader;
import io.plimsoll.datastores.files.columns.FileColumns;
import io.plimsoll.datastores.files.columns.FileDates;
import io.plimsoll.datastores.files.columns.FileSources;
import io.plimsoll.datastores.files.columns.HivePartitions;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.sql.TypeFamily;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt to read the timeline of files. */
record FileTimeline(
    SqlSession session,
    FileContainerReader reader,
    ReadTarget target,
    TimelineRequest request,
    Instant takenAt) {
  /** Of remote Parquet files, further columns are fetched only while none tells the time. */
  TimelineResult read() throws IOException, SQLException {
    String select = target.query();
    if (select != null) {
      return read(new FileSelect(session, reader).source(select), null);
    }
    TimelineResult result = readWith(this::mayTellTime);
    if (!request.searches() || !reader.isRemote() || !reader.readsOnlyParquet()) {
      return result;
    }
    String known = request.timeColumn();
    Predicate<SourceColumn> isLikely = column -> mayTellTime(column) || Candidates.isLikely(column);
    if (known != null && timeColumnOf(result).filter(known::equalsIgnoreCase).isEmpty()) {
      result = readWith(isLikely);
    }
    return timeColumnOf(result).isPresent()
        ? result
        : readWith(isLikely.or(column -> column.family() == TypeFamily.TEXT));
  }

  private static Optional<String> timeColumnOf(TimelineResult result) {
    return Optional.ofNullable(result.timeline()).map(Timeline::timeColumn);
  }

  private TimelineResult readWith(Predicate<SourceColumn> isNeeded)
      throws IOException, SQLException {
    RowSource source = ofFiles(isNeeded);
    return read(source, dateOfFile(source));
  }

  private TimelineResult read(RowSource source, @Nullable SourceColumn preferred)
      throws SQLException {
    return portable(
        reader,
        new TimelineReader(session, source, request, target.timeZone(), takenAt).read(preferred));
  }

  /** What was delivered for a day is its file, whatever times the rows in it have. */
  private static @Nullable SourceColumn dateOfFile(RowSource source) {
    return Stream.of(FileDates.TIME, FileDates.DATE)
        .flatMap(name -> source.columns().stream().filter(column -> column.name().equals(name)))
        .findFirst()
        .orElse(null);
  }

  private RowSource ofFiles(Predicate<SourceColumn> isNeeded) throws IOException, SQLException {
    List<DataFile> files = reader.files(target.container());
    if (!TimelineReader.needsColumns(request)) {
      return new RowSource(
          ContainerDescription.Kind.FILE,
          reader.sources(files, HivePartitions.NONE).sql(),
          List.of());
    }
    FileSources sources = reader.sources(files, reader.partitions(target.container()));
    Set<String> named = new LinkedHashSet<>();
    Stream.of(request.timeColumn(), request.loadColumn())
        .filter(name -> name != null && !name.isEmpty())
        .forEach(named::add);
    FileColumns columns = reader.columns(session, sources);
    RowSource source = columns.atLeast(named, isNeeded);
    if (named.stream().allMatch(name -> has(source, name))) {
      return source;
    }
    if (session.rows("SELECT 1 FROM " + sources.sql() + " LIMIT 1", row -> true).isEmpty()
        && source.columns().stream().allMatch(it -> sources.partitions().hasKey(it.name()))) {
      return FileColumns.withoutRows(named);
    }
    // A key of JSON may first appear far down.
    return sources.type() == FileType.JSON ? columns.byAllRows().all(named) : source;
  }

  /** Once the time column is known, no other is looked at, but for one of load times. */
  private boolean mayTellTime(SourceColumn column) {
    String name = column.name();
    return name.equalsIgnoreCase(request.timeColumn())
        || name.equalsIgnoreCase(request.loadColumn())
        || (Candidates.isLikely(column)
            && (request.timeColumn() == null
                || TimeColumns.Hint.of(name) == TimeColumns.Hint.LOAD));
  }

  private static boolean has(RowSource source, String name) {
    return source.columns().stream().anyMatch(column -> column.name().equalsIgnoreCase(name));
  }

  static TimelineResult portable(FileContainerReader reader, TimelineResult result) {
    Timeline timeline = result.timeline();
    if (timeline == null) {
      return result;
    }
    String sql = reader.portable(timeline.sql());
    return new TimelineResult(
        result.reading().withValues(value -> value.with(new SqlEvidence(sql, null))),
        new Timeline(
            timeline.total(),
            timeline.timeColumn(),
            timeline.whyNoColumn(),
            timeline.days(),
            timeline.older(),
            timeline.hours(),
            timeline.newest(),
            timeline.loadColumn(),
            timeline.loadedAt(),
            sql),
        null);
  }
}
