package io.plimsoll.catalog.backups;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.core.containers.Credentials;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTablesTest {
  private Database database;

  @BeforeEach
  void open(@TempDir Path folder) {
    database =
        Database.open(new Credentials("jdbc:sqlite:" + folder.resolve("catalog.db"), null, null));
  }

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void everyTableIsEitherHeldOrNamedAsLeftOut() {
    assertThat(
            strings(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"))
        .as("add a new table to Tables.HELD or Tables.LEFT_OUT")
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(BackupTables.HELD.stream(), BackupTables.LEFT_OUT.stream()).toList());
  }

  @Test
  void eachTableComesAfterThoseThatItRefersTo() {
    assertThat(BackupTables.HELD)
        .allSatisfy(
            table ->
                assertThat(
                        strings("SELECT \"table\" FROM pragma_foreign_key_list('" + table + "')"))
                    .as(table)
                    .allMatch(
                        BackupTables.HELD.subList(0, BackupTables.HELD.indexOf(table))::contains));
  }

  @Test
  void aNewInstallationIsEmptyUntilSomeoneAddsEvenAUser() {
    assertThat(database.read(BackupTables::inUse)).isEmpty();

    addUser("ada");

    assertThat(database.read(BackupTables::inUse)).containsExactly("users");
  }

  @Test
  void aSnapshotNeitherSeesNorHoldsUpALaterEdit() {
    List<BackupLine> lines = new ArrayList<>();

    database.snapshot(
        handle -> {
          BackupTables.totals(handle);
          addUser("ada");
          BackupTables.copy(handle, database, lines::add);
          return lines;
        });

    assertThat(lines.toString()).contains("admin").doesNotContain("ada");
    assertThat(lines)
        .anyMatch(
            line ->
                line instanceof BackupLine.Table table
                    && table.name().equals("users")
                    && table.lastId() == 2);
  }

  private void addUser(String name) {
    database.transaction(
        handle ->
            handle.execute(
                "INSERT INTO users (name, name_key, admin, levels, single_sign_on) VALUES (?, ?, FALSE, '{}', FALSE)",
                name,
                name));
  }

  private List<String> strings(String query) {
    return database.read(handle -> handle.select(query).mapTo(String.class).list());
  }
}
