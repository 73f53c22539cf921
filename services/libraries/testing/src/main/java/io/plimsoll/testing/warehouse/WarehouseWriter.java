package io.plimsoll.testing.warehouse;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;

/** Keeps made-up tables in a PostgreSQL database, and those that are dated files in a folder. */
public final class WarehouseWriter implements AutoCloseable {
  private final Connection connection;
  private final Path folder;
  private final ZoneId zone;

  public WarehouseWriter(String url, Path folder, ZoneId zone) throws SQLException {
    this.connection = DriverManager.getConnection(url);
    this.folder = folder;
    this.zone = zone;
  }

  /** The name under which a sync lists it. */
  public static String containerOf(SyntheticTable table) {
    return isFiles(table) ? table.name() + "_????-??-??.csv" : "public." + table.name();
  }

  public static boolean isFiles(SyntheticTable table) {
    return table.kind().type() == TableKind.TimeType.FILE_NAME;
  }

  /** Makes the table as it is at a time. */
  public void create(SyntheticTable table, Instant now) throws SQLException, IOException {
    table.advanceTo(LocalDateTime.ofInstant(now, zone));
    TableKind kind = table.kind();
    if (!isFiles(table)) {
      String type =
          switch (kind.type()) {
            case DATE -> "date";
            case EPOCH_SECONDS, EPOCH_MILLIS -> "bigint";
            case LOAD_TIME -> "timestamp";
            case TIMESTAMP, FILE_NAME, NONE -> "timestamptz";
          };
      execute(
          "CREATE TABLE %s (amount int%s%s)"
              .formatted(
                  table.name(),
                  kind.column().isEmpty() ? "" : ", " + kind.column() + " " + type,
                  kind == TableKind.NIGHTLY_WITH_LOAD_TIME ? ", _loaded_at timestamptz" : ""));
    }
    add(table, table.rows());
  }

  /** Brings the table up to a time, and returns whether it has had a load. */
  public boolean advance(SyntheticTable table, Instant now) throws SQLException, IOException {
    List<SyntheticTable.Change> changes = table.advanceTo(LocalDateTime.ofInstant(now, zone));
    for (SyntheticTable.Change change : changes) {
      if (change.keptFrom().equals(LocalDateTime.MAX)) {
        clear(table);
      } else if (change.keptFrom().isAfter(LocalDateTime.MIN)) {
        execute(
            "DELETE FROM %s WHERE %s < %s"
                .formatted(
                    table.name(),
                    table.kind().column(),
                    literal(table.kind().type(), change.keptFrom())));
      }
      add(table, change.added());
    }
    return changes.stream().anyMatch(SyntheticTable.Change::isLoad);
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private void clear(SyntheticTable table) throws SQLException, IOException {
    if (!isFiles(table)) {
      execute("TRUNCATE " + table.name());
      return;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, table.name() + "_*")) {
      for (Path file : files) {
        Files.writeString(file, "amount\n");
      }
    }
  }

  private void add(SyntheticTable table, List<SyntheticTable.Rows> added)
      throws SQLException, IOException {
    TableKind kind = table.kind();
    if (isFiles(table)) {
      for (SyntheticTable.Rows rows : added) {
        Files.writeString(
            folder.resolve("%s_%s.csv".formatted(table.name(), rows.time().toLocalDate())),
            "amount\n" + "7\n".repeat(rows.count()));
      }
    } else if (!added.isEmpty()) {
      String values =
          added.stream()
              .map(
                  rows ->
                      "(%d, %s, %s)"
                          .formatted(
                              rows.count(),
                              literal(kind.type(), rows.time()),
                              literal(TableKind.TimeType.TIMESTAMP, rows.loadedAt())))
              .collect(joining(", "));
      execute(
          "INSERT INTO %s SELECT n%s%s FROM (VALUES %s) AS v(size, at, loaded), generate_series(1, size) AS n"
              .formatted(
                  table.name(),
                  kind.column().isEmpty() ? "" : ", at",
                  kind == TableKind.NIGHTLY_WITH_LOAD_TIME ? ", loaded" : "",
                  values));
    }
  }

  private String literal(TableKind.TimeType type, LocalDateTime time) {
    Instant instant = time.atZone(zone).toInstant();
    return switch (type) {
      case DATE -> "date '" + time.toLocalDate() + "'";
      case EPOCH_SECONDS -> Long.toString(instant.getEpochSecond());
      case EPOCH_MILLIS -> Long.toString(instant.toEpochMilli());
      case LOAD_TIME -> "timestamp '" + time + "'";
      case TIMESTAMP, FILE_NAME, NONE -> "timestamptz '" + instant + "'";
    };
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
