package io.plimsoll.datastores.files;

import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.datastores.aggregates.columns.DayRanges;
import io.plimsoll.datastores.aggregates.columns.ProfileReader;
import io.plimsoll.datastores.files.columns.FileColumns;
import io.plimsoll.datastores.files.columns.FileDates;
import io.plimsoll.datastores.files.columns.FileSources;
import io.plimsoll.datastores.files.columns.HivePartitions;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSession;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** One attempt to summarise the columns of files. */
record FileProfile(
    SqlSession session,
    FileContainerReader reader,
    ReadTarget target,
    ProfileQuery query,
    boolean listsValues) {
  ProfileResult read() throws IOException, SQLException {
    String select = target.query();
    if (select != null) {
      RowSource source = new FileSelect(session, reader).source(select);
      return read(source, reader.readsOnlyParquet());
    }
    HivePartitions partitions = reader.partitions(target.container());
    List<DataFile> files = reader.files(target.container());
    String time = query.timeColumn();
    Optional<String> range =
        Optional.ofNullable(time).flatMap(partitions::column).flatMap(this::ofAllDays);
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
    FileColumns columns = reader.columns(session, sources);
    Set<String> named = time == null ? Set.of() : Set.of(time);
    if (time != null
        && range.isEmpty()
        && reader.isRemote()
        && sources.type() == FileType.PARQUET) {
      List<DataFile> ofDays = columns.filesWhere(time, this::ofAllDays);
      return ofDays.isEmpty()
          ? ProfileReader.NO_ROWS
          : read(columns.allWithRowsOf(ofDays, named), /* skipsRows= */ true);
    }
    RowSource source = columns.all(named);
    if (time != null
        && sources.type() == FileType.JSON
        && source.columns().stream().noneMatch(column -> column.name().equalsIgnoreCase(time))) {
      // A key of JSON may first appear far down.
      source = columns.byAllRows().all(named);
    }
    return read(source, range.isPresent() || reader.readsOnlyParquet());
  }

  private Optional<String> ofAllDays(SourceColumn time) {
    return new DayRanges(session.syntax(), time, query, target.timeZone()).ofAllDays();
  }

  ProfileResult read(RowSource source, boolean skipsRows) throws SQLException {
    ProfileResult result =
        new ProfileReader(session, source, query, target.timeZone(), listsValues)
            .read(Set.of(FileDates.DATE, FileDates.TIME), skipsRows);
    Map<LocalDate, String> rowsSql = new TreeMap<>(result.rowsSql());
    rowsSql.replaceAll((day, sql) -> reader.portable(sql));
    return new ProfileResult(
        result.days(), result.notes(), reader.portable(result.sql()), rowsSql, result.columnSql());
  }
}
