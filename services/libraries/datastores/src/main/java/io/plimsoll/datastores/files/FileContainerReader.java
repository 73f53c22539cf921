package io.plimsoll.datastores.files;

import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.schema.SchemaColumn;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.ReadResult;
import io.plimsoll.datastores.TimelineResult;
import io.plimsoll.datastores.aggregates.AggregateReader;
import io.plimsoll.datastores.aggregates.SourceProfiler;
import io.plimsoll.datastores.files.columns.CellType;
import io.plimsoll.datastores.files.columns.FileColumns;
import io.plimsoll.datastores.files.columns.FileDates;
import io.plimsoll.datastores.files.columns.FileSchema;
import io.plimsoll.datastores.files.columns.FileSources;
import io.plimsoll.datastores.files.columns.HivePartitions;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileFormat;
import io.plimsoll.datastores.files.formats.FileText;
import io.plimsoll.datastores.files.listing.FileFinder;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SqlSession;
import io.plimsoll.datastores.storage.Storage;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes one reading of files, the quick way first and with more care if that fails. */
final class FileContainerReader {
  private static final int MAX_PASSES = 8;
  private static final Series SIZE = Series.of(Metric.SIZE_BYTES);

  private final EmbeddedDuckDb.Query query;
  private final Storage storage;
  private final ReadTarget target;
  private final Instant takenAt;
  private final Map<String, List<DataFile>> found = new LinkedHashMap<>();
  private boolean lenient;
  private boolean whole;

  FileContainerReader(
      EmbeddedDuckDb.Query query, Storage storage, ReadTarget target, Instant takenAt) {
    this.query = query;
    this.storage = storage;
    this.target = target;
    this.takenAt = takenAt;
  }

  /** Sizes and modification times come from the storage, and all else from the rows. */
  Reading read(ReadingRequest request, AggregateReader.Work work) throws IOException {
    boolean byFileTime =
        request.series().contains(Series.STALENESS)
            && target.freshnessColumn() == null
            && target.query() == null;
    ReadingRequest ofRows =
        (byFileTime ? request.without(Series.STALENESS) : request).without(SIZE);
    boolean opensFiles =
        !ofRows.seriesRequests().isEmpty()
            || request.seriesRequests().isEmpty()
            || target.query() != null;
    Reading reading =
        opensFiles
            ? run(
                session ->
                    new FileScan(session, this, storage.root().localPath(), target, ofRows, takenAt)
                        .take(work))
            : Reading.of(takenAt, List.of());
    if (request.series().contains(SIZE)) {
      reading = withSize(reading);
    }
    return byFileTime ? FileTimes.addTo(reading, files(target.container())) : reading;
  }

  TimelineResult timeline(TimelineRequest request) throws IOException {
    return run(
        session ->
            new FileTimeline(session, this, storage.root().localPath(), target, request, takenAt)
                .read());
  }

  ProfileResult profileDays(ProfileQuery days, boolean listsValues) throws IOException {
    return run(
        session ->
            new FileProfile(session, this, storage.root().localPath(), target, days, listsValues)
                .read());
  }

  ReadResult inspect(SourceProfiler profiler) throws IOException {
    whole = profiler == SourceProfiler.PROFILE;
    String select = target.query();
    return run(
        session -> {
          RowSource source =
              select == null
                  ? table(session, target.container())
                  : new FileSelect(session, this, storage.root().localPath()).source(select);
          return profiler.inspect(
              session,
              profiler == SourceProfiler.PROFILE ? copyIfWide(session, source) : source,
              target,
              takenAt);
        });
  }

  List<SchemaColumn> schema() throws IOException {
    String select = target.query();
    LocalDate today = LocalDate.ofInstant(takenAt, target.timeZone());
    return run(
        session ->
            select == null
                ? new FileSchema(session, lenient).ofNewest(files(target.container()), today)
                : new FileSchema(session, lenient)
                    .ofSelect(
                        new FileSelect(session, this, storage.root().localPath()).source(select)));
  }

  /** The files that a name stands for, found once for all attempts. */
  List<DataFile> files(String name) throws IOException {
    List<DataFile> files = found.get(name);
    if (files == null) {
      files = FileFinder.find(storage.root(), name);
      found.put(name, files);
    }
    return files;
  }

  /** The columns that the paths of those files give them. */
  HivePartitions partitions(String name) throws IOException {
    LocalDate today = LocalDate.ofInstant(takenAt, target.timeZone());
    return HivePartitions.of(files(name), FileDates.of(name, files(name), today));
  }

  /** Those files, with all their columns. */
  RowSource table(SqlSession session, String name) throws IOException, SQLException {
    return FileColumns.all(session, sources(files(name), partitions(name)), whole);
  }

  FileSources sources(List<DataFile> files, HivePartitions partitions) throws IOException {
    return FileSources.of(files, partitions, lenient);
  }

  /** Whether this attempt has all rows decide the types of CSV and JSON. */
  boolean looksAtAllRows() {
    return whole;
  }

  boolean readsOnlyParquet() {
    return foundFiles().stream().allMatch(file -> file.format() == FileFormat.PARQUET);
  }

  private Reading withSize(Reading reading) throws IOException {
    if (target.query() != null) {
      return reading.with(
          Gap.error(SIZE, "A computed container has no size, as its rows are not stored."));
    }
    long bytes = 0;
    for (DataFile file : files(target.container())) {
      FileText.stopIfInterrupted();
      bytes += file.stored().size();
    }
    return reading.with(MeasuredValue.of(SIZE, Ratio.of(bytes), ValueSource.EXACT));
  }

  /** A profile reads its source once for each few columns, and text is parsed whole every time. */
  private RowSource copyIfWide(SqlSession session, RowSource source) throws SQLException {
    if (source.columns().size() <= MAX_PASSES * session.syntax().profiledAtOnce()
        || readsOnlyParquet()) {
      return source;
    }
    session.execute("CREATE TEMP TABLE plimsoll_copy AS FROM " + source.sql());
    return new RowSource(source.kind(), "plimsoll_copy", source.columns());
  }

  private List<DataFile> foundFiles() {
    return found.values().stream().flatMap(List::stream).toList();
  }

  private <T> T run(EmbeddedDuckDb.Work<T> work) throws IOException {

    while (true) {
      try {
        return query.run(work);
      } catch (SQLException e) {
        List<DataFile> files = foundFiles();
        if (!whole && CellType.isMismatch(e)) {
          whole = true;
        } else if (!lenient && files.stream().anyMatch(file -> file.format() == FileFormat.CSV)) {
          lenient = true;
        } else {
          throw FileFailures.of(e, target, files);
        }
      }
    }
  }
}
