package io.plimsoll.datastores.files;

import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.datastores.aggregates.columns.DayRanges;
import io.plimsoll.datastores.aggregates.columns.ProfileReader;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.files.columns.FileColumns;
import io.plimsoll.datastores.files.columns.FileDates;
import io.plimsoll.datastores.files.columns.FileSources;
import io.plimsoll.datastores.files.columns.HivePartitions;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileFormat;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SqlSession;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * One attempt to summarise the columns of files.
 *
 * @param root the local path of the storage's root
 */
record FileProfile(
    SqlSession session,
    FileContainerReader reader,
    Path root,
    ReadTarget target,
    ProfileQuery query,
    boolean listsValues) {
  ProfileResult read() throws IOException, SQLException {
    String select = target.query();
    if (select != null) {
      RowSource source = new FileSelect(session, reader, root).source(select);
      return read(source, reader.readsOnlyParquet());
    }
    HivePartitions partitions = reader.partitions(target.container());
    List<DataFile> files = reader.files(target.container());
    String time = query.timeColumn();
    Optional<String> range =
        Optional.ofNullable(time)
            .flatMap(partitions::column)
            .flatMap(
                key -> new DayRanges(session.syntax(), key, query, target.timeZone()).ofAllDays());
    if (range.isPresent()) {
      files = partitions.select(session, files, range.get());
    }
    if (files.isEmpty()) {
      return ProfileReader.NO_ROWS;
    }
    FileSources sources = reader.sources(files, partitions);
    if (sources.groups().isEmpty()) {
      return ProfileReader.NO_ROWS;
    }
    RowSource source = FileColumns.all(session, sources, reader.looksAtAllRows());
    if (time != null
        && sources.format() == FileFormat.JSON
        && source.columns().stream().noneMatch(column -> column.name().equalsIgnoreCase(time))) {
      // A key of JSON may first appear far down.
      source = FileColumns.all(session, sources, /* whole= */ true);
    }
    return read(source, range.isPresent() || reader.readsOnlyParquet());
  }

  /** Its SQL runs in a DuckDB that is started in the datastore's folder. */
  private ProfileResult read(RowSource source, boolean skipsRows) throws SQLException {
    ProfileResult result =
        new ProfileReader(session, source, query, target.timeZone(), listsValues)
            .read(Set.of(FileDates.DATE, FileDates.TIME), skipsRows);
    Map<LocalDate, String> rowsSql = new TreeMap<>(result.rowsSql());
    rowsSql.replaceAll((day, sql) -> DuckDbLiterals.below(root, sql));
    return new ProfileResult(
        result.days(),
        result.notes(),
        DuckDbLiterals.below(root, result.sql()),
        rowsSql,
        result.columnSql());
  }
}
