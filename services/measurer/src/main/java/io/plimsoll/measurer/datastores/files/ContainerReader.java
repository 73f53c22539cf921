package io.plimsoll.measurer.datastores.files;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.plimsoll.core.containers.Description;
import io.plimsoll.core.containers.Target;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.UserSql;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.measurer.datastores.Inspection;
import io.plimsoll.measurer.datastores.aggregates.Aggregates;
import io.plimsoll.measurer.datastores.aggregates.Inspector;
import io.plimsoll.measurer.datastores.aggregates.Session;
import io.plimsoll.measurer.datastores.aggregates.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Takes one reading of files, the quick way first and with more care if that fails. */
final class ContainerReader {
  private static final int MAX_PASSES = 8;

  private final DuckDb.Query query;
  private final Path root;
  private final Target target;
  private final Instant takenAt;
  private final Map<String, List<DataFile>> found = new LinkedHashMap<>();
  private boolean lenient;
  private boolean whole;

  ContainerReader(DuckDb.Query query, Path root, Target target, Instant takenAt) {
    this.query = query;
    this.root = root;
    this.target = target;
    this.takenAt = takenAt;
  }

  Reading read(Set<Series> series) throws IOException {
    if (!series.contains(Series.STALENESS)
        || target.freshnessColumn() != null
        || target.query() != null) {
      return measure(series);
    }
    Set<Series> others = series.stream().filter(not(Series.STALENESS::equals)).collect(toSet());
    Reading reading = others.isEmpty() ? Reading.of(takenAt, List.of()) : measure(others);
    return FileTimes.addTo(reading, files(target.container()));
  }

  Inspection inspect(Inspector inspector) throws IOException {
    whole = inspector == Inspector.PROFILE;
    return run(
        session -> {
          Source source =
              target.query() == null ? table(session, target.container()) : computed(session);
          return inspector.inspect(
              session,
              inspector == Inspector.PROFILE ? copyIfWide(session, source) : source,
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
  Source table(Session session, String name) throws IOException, SQLException {
    return FileColumns.all(session, FileSources.of(files(name), lenient), whole);
  }

  /** A profile reads its source once for each few columns, and text is parsed whole every time. */
  private Source copyIfWide(Session session, Source source) throws SQLException {
    if (source.fields().size() <= MAX_PASSES * session.syntax().profiledAtOnce()
        || foundFiles().stream().allMatch(file -> file.format() == Format.PARQUET)) {
      return source;
    }
    session.execute("CREATE TEMP TABLE plimsoll_copy AS FROM " + source.sql());
    return new Source(source.kind(), "plimsoll_copy", source.fields());
  }

  private List<DataFile> foundFiles() {
    return found.values().stream().flatMap(List::stream).toList();
  }

  private Reading measure(Set<Series> series) throws IOException {
    return run(
        session ->
            new Aggregates(session, source(session, series), target, takenAt).measure(series));
  }

  private Source source(Session session, Set<Series> series) throws IOException, SQLException {
    if (target.query() != null) {
      return computed(session);
    }
    FileSources files = FileSources.of(files(target.container()), lenient);
    Optional<String> column = Aggregates.columnFor(target, series);
    return column.isPresent()
        ? FileColumns.matching(session, files, column.get())
        : new Source(Description.Kind.FILE, files.sql(), List.of());
  }

  private Source computed(Session session) throws IOException, SQLException {
    String select = UserSql.query("The query", requireNonNull(target.query()));
    return new FileSelect(session, this, root.toRealPath()).source(select);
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
        } else if (!lenient && files.stream().anyMatch(file -> file.format() == Format.CSV)) {
          lenient = true;
        } else {
          throw FileFailures.of(e, target, files);
        }
      }
    }
  }
}
