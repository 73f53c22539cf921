package io.plimsoll.measurer.datastores.files;

import static java.util.stream.Collectors.toSet;

import io.plimsoll.core.containers.Description;
import io.plimsoll.core.containers.Target;
import io.plimsoll.core.scans.Evidence;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Survey;
import io.plimsoll.measurer.datastores.UnreadableException;
import io.plimsoll.measurer.datastores.aggregates.Aggregates;
import io.plimsoll.measurer.datastores.aggregates.Session;
import io.plimsoll.measurer.datastores.aggregates.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * One attempt to answer a survey from the rows of files.
 *
 * @param root the datastore's folder, with no link in its path
 */
record FileScan(
    Session session,
    ContainerReader reader,
    Path root,
    Target target,
    Survey survey,
    Instant takenAt) {
  /** How many files are tried for their columns when no folder matches the filters. */
  private static final int MAX_SPECIMENS = 10;

  Reading take(Aggregates.Work work) throws IOException, SQLException {
    FileSelect select = new FileSelect(session, reader, root);
    FileFilters filters =
        new FileFilters(session, select, survey, survey.businessDateAt(takenAt, target.timeZone()));
    String query = target.query();
    Source source = query == null ? ofFiles(filters) : select.source(query);
    Reading reading =
        work.on(
            new Aggregates(
                session,
                source,
                condition -> filters.checked(condition, source),
                target,
                survey,
                takenAt));
    return reading.withValues(
        value -> value.with(portable(value.evidence(), select.definitions())));
  }

  private Source ofFiles(FileFilters filters) throws IOException, SQLException {
    List<DataFile> all = reader.files(target.container());
    Set<String> wanted = Aggregates.columnsFor(target, survey);
    wanted.addAll(filters.names());
    if (wanted.isEmpty()) {
      return new Source(
          Description.Kind.FILE, reader.sources(all, Partitions.NONE).sql(), List.of());
    }
    Partitions found = Partitions.of(all);
    Partitions partitions = wanted.stream().anyMatch(found::hasKey) ? found : Partitions.NONE;
    List<DataFile> needed = filters.needed(all, partitions);
    return needed.isEmpty()
        ? withoutRows(all, partitions, wanted)
        : columns(needed, partitions, wanted);
  }

  /**
   * A partition that has yet to arrive has no rows, and the columns of the last file that can be
   * read.
   */
  private Source withoutRows(List<DataFile> all, Partitions partitions, Set<String> wanted)
      throws IOException, SQLException {
    for (int i = all.size() - 1; i >= Math.max(0, all.size() - MAX_SPECIMENS); i--) {
      try {
        Source specimen = columns(List.of(all.get(i)), partitions, wanted);
        return new Source(
            specimen.kind(), "(SELECT * FROM " + specimen.sql() + " LIMIT 0)", specimen.fields());
      } catch (IOException | UnreadableException unreadable) {
        FileText.stopIfInterrupted();
      } catch (SQLException e) {
        if (FileFailures.isFatal(e)) {
          throw e;
        }
      }
    }
    return FileColumns.withoutRows(wanted);
  }

  private Source columns(List<DataFile> files, Partitions partitions, Set<String> wanted)
      throws IOException, SQLException {
    Set<String> asWritten =
        survey.series().stream()
            .filter(series -> !series.arguments().isEmpty())
            .flatMap(series -> series.fields().stream())
            .collect(toSet());
    return FileColumns.matching(
        session, reader.sources(files, partitions), wanted, asWritten, reader.looksAtAllRows());
  }

  /**
   * So that it runs in a DuckDB that is started in the datastore's folder, wherever that is
   * mounted.
   */
  private Evidence portable(Evidence evidence, String definitions) {
    String sql = evidence.sql();
    String failing = evidence.failingRowsSql();
    return new Evidence(
        sql == null ? null : Literals.below(root, sql),
        failing == null
            ? null
            : Literals.below(
                root, (failing.contains(FileSelect.VIEW) ? definitions : "") + failing));
  }
}
