package io.plimsoll.datastores.files;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.datastores.ReadResult;
import io.plimsoll.datastores.aggregates.AggregateReader;
import io.plimsoll.datastores.aggregates.RowSource;
import io.plimsoll.datastores.aggregates.SourceProfiler;
import io.plimsoll.datastores.aggregates.SqlSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes one reading of files, the quick way first and with more care if that fails. */
final class ContainerReader {
  private static final int MAX_PASSES = 8;
  private static final Series SIZE = Series.of(Metric.SIZE_BYTES);

  private final DuckDb.Query query;
  private final Path root;
  private final ReadTarget target;
  private final Instant takenAt;
  private final Map<String, List<DataFile>> found = new LinkedHashMap<>();
  private boolean lenient;
  private boolean whole;

  ContainerReader(DuckDb.Query query, Path root, ReadTarget target, Instant takenAt) {
    this.query = query;
    this.root = root;
    this.target = target;
    this.takenAt = takenAt;
  }

  /** Sizes and modification times come from the file system, and all else from the rows. */
  Reading read(ReadingRequest readingRequest, AggregateReader.Work work) throws IOException {
    boolean byFileTime =
        readingRequest.series().contains(Series.STALENESS)
            && target.freshnessColumn() == null
            && target.query() == null;
    ReadingRequest ofRows =
        (byFileTime ? readingRequest.without(Series.STALENESS) : readingRequest).without(SIZE);
    boolean opensFiles =
        !ofRows.seriesRequests().isEmpty()
            || readingRequest.seriesRequests().isEmpty()
            || target.query() != null;
    Reading reading =
        opensFiles
            ? run(
                session ->
                    new FileScan(session, this, root.toRealPath(), target, ofRows, takenAt)
                        .take(work))
            : Reading.of(takenAt, List.of());
    if (readingRequest.series().contains(SIZE)) {
      reading = withSize(reading);
    }
    return byFileTime ? FileTimes.addTo(reading, files(target.container())) : reading;
  }

  ReadResult inspect(SourceProfiler profiler) throws IOException {
    whole = profiler == SourceProfiler.PROFILE;
    String select = target.query();
    return run(
        session -> {
          RowSource source =
              select == null
                  ? table(session, target.container())
                  : new FileSelect(session, this, root.toRealPath()).source(select);
          return profiler.inspect(
              session,
              profiler == SourceProfiler.PROFILE ? copyIfWide(session, source) : source,
              target,
              takenAt);
        });
  }

  /** The files that a name stands for, found once for all attempts. */
  List<DataFile> files(String name) throws IOException {
    List<DataFile> files = found.get(name);
    if (files == null) {
      files = FileFinder.below(root).find(name);
      found.put(name, files);
    }
    return files;
  }

  /** Those files, with all their columns. */
  RowSource table(SqlSession session, String name) throws IOException, SQLException {
    return FileColumns.all(session, sources(files(name), HivePartitions.of(files(name))), whole);
  }

  FileSources sources(List<DataFile> files, HivePartitions partitions) throws IOException {
    return FileSources.of(files, partitions, lenient);
  }

  /** Whether this attempt has all rows decide the types of CSV and JSON. */
  boolean looksAtAllRows() {
    return whole;
  }

  private Reading withSize(Reading reading) throws IOException {
    if (target.query() != null) {
      return reading.with(
          Gap.error(SIZE, "A computed container has no size, as its rows are not stored."));
    }
    long bytes = 0;
    for (DataFile file : files(target.container())) {
      FileText.stopIfInterrupted();
      bytes += Files.size(file.path());
    }
    return reading.with(MeasuredValue.of(SIZE, Ratio.of(bytes), ValueSource.EXACT));
  }

  /** A profile reads its source once for each few columns, and text is parsed whole every time. */
  private RowSource copyIfWide(SqlSession session, RowSource source) throws SQLException {
    if (source.fields().size() <= MAX_PASSES * session.syntax().profiledAtOnce()
        || foundFiles().stream().allMatch(file -> file.format() == FileFormat.PARQUET)) {
      return source;
    }
    session.execute("CREATE TEMP TABLE plimsoll_copy AS FROM " + source.sql());
    return new RowSource(source.kind(), "plimsoll_copy", source.fields());
  }

  private List<DataFile> foundFiles() {
    return found.values().stream().flatMap(List::stream).toList();
  }

  private <T> T run(DuckDb.Work<T> work) throws IOException {
    FileFinder.realRoot(root);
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
