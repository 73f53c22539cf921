package io.plimsoll.app.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {

  @TempDir Path folder;

  @Test
  void aFolderThatWasThereBeforeBecomesPrivateWithAllItsFiles() throws IOException {
    List<Path> files =
        List.of(shared("catalog.db"), shared("catalog.db-wal"), shared("kafka/a-0/0.log"));

    DataFolder.open(folder).close();

    assertThat(files).map(DataFolderTest::modeOf).containsOnly("rw-------");
    assertThat(modeOf(folder.resolve("kafka"))).isEqualTo("rwx------");
    assertThat(modeOf(folder)).isEqualTo("rwx------");
  }

  @Test
  void aFolderThatHoldsOtherThingsKeepsTheirPermissionsAndItsOwn() throws IOException {
    Path notes = shared("notes.txt");
    Path catalog = shared("catalog.db");
    Files.createSymbolicLink(folder.resolve("streams"), notes);

    DataFolder.open(folder).close();

    assertThat(modeOf(catalog)).isEqualTo("rw-------");
    assertThat(modeOf(notes)).isEqualTo("rw-r--r--");
    assertThat(modeOf(folder)).isEqualTo("rwxr-xr-x");
  }

  @Test
  void whatAKilledProcessHadSpilledIsCleared() throws IOException {
    shared("spill/of-lake/duckdb-1/block.tmp");

    DataFolder.open(folder).close();

    assertThat(folder.resolve("spill")).isEmptyDirectory();
  }

  private Path shared(String name) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    return Files.setPosixFilePermissions(
        Files.createFile(file), PosixFilePermissions.fromString("rw-r--r--"));
  }

  private static String modeOf(Path file) {
    try {
      return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
