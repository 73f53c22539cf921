package io.plimsoll.datastores.files;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreContract;
import io.plimsoll.datastores.MemoryBudget;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.aggregates.AggregateReader;
import io.plimsoll.datastores.connectors.local.LocalStorage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileDatastoreTest extends DatastoreContract {
  private FolderFixture lake;

  @BeforeEach
  void createLake(@TempDir Path home) throws IOException {
    lake = new FolderFixture(home);
    Files.createDirectories(lake.root());
  }

  @Override
  protected Datastore open(QueryLimits limits) {
    return lake.open(limits, clock);
  }

  @Override
  protected String fill(String name, int rows) throws IOException, SQLException {
    return lake.fill(name + ".csv", rows);
  }

  /** Gzip members may follow one another, so a few megabytes hold billions of rows. */
  @Override
  protected String endless() throws IOException {
    Path file = lake.root().resolve(lake.write("endless.csv.gz", "1\n".repeat(5_000_000)));
    byte[] member = Files.readAllBytes(file);
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int i = 0; i < 2000; i++) {
        out.write(member);
      }
    }
    return "endless.csv.gz";
  }

  @Override
  protected String endlessFilter() {
    return "(SELECT count(*) FROM range(1000000000000000) WHERE hash(range) = 0) > 0";
  }

  @Override
  protected boolean isBusy() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(frame -> frame.getClassName().equals(AggregateReader.class.getName()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a.csv",
        "a.CSV",
        "a.csv.gz",
        "a.Csv.GZ",
        "a.csv.zst",
        "a.json",
        "a.jsonl",
        "a.NDJSON.ZST",
        "a.json.gz",
        "a.parquet",
        "a.snappy.PARQUET"
      })
  void everyFormatIsCountedAndOneCutShortIsRefused(String name) throws Exception {
    Path file = lake.root().resolve(lake.fill(name, 100_000));
    try (Datastore datastore = lake.open()) {
      assertRows(datastore, name, 100_000);

      // Plain CSV has no end to miss.
      if (!name.equalsIgnoreCase("a.csv")) {
        byte[] whole = Files.readAllBytes(file);
        lake.write(name, Arrays.copyOf(whole, whole.length - 20));
        assertFails(datastore, name, name, "cut short");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.parquet", "a.csv.gz", "a.jsonl.zst"})
  void aFileThatIsNotWhatItsNameSaysIsRefused(String name) throws IOException {
    try (Datastore datastore = lake.open()) {
      assertFails(datastore, lake.write(name, "secret,b\n1,2\n".getBytes(UTF_8)), "damaged");
      assertFails(datastore, lake.write(name, new byte[0]), "damaged");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.csv", "a.jsonl", "a.parquet"})
  void aFileRewrittenUnderItsOldTimeIsCountedAfresh(String name) throws Exception {
    try (Datastore datastore = lake.open()) {
      for (int rows = 3; rows < 6; rows++) {
        Path file = lake.root().resolve(lake.fill(name, rows));
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertRows(datastore, name, rows);
      }
    }
  }

  @Test
  void aRootThatAppearsLaterIsRead() throws Exception {
    Files.delete(lake.root());
    try (Datastore datastore = lake.open()) {
      assertFails(datastore, "a.csv", "folder does not exist");
      assertRows(datastore, lake.fill("a.csv", 2), 2);
    }
    assertThat(lake.home().resolve("spill/of-lake")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FROM read_csv('%s/outside.csv')",
        "FROM read_csv('%s/lake/../outside.csv')",
        "SET enable_external_access = true",
        "SET memory_limit = '1GB'"
      })
  void duckDbItselfIsConfinedToTheRoot(String sql) throws Exception {
    lake.fill("../outside.csv", 1);
    try (EmbeddedDuckDb duckDb =
        new EmbeddedDuckDb(
            new LocalStorage(lake.root()),
            lake.home().resolve("spill"),
            MemoryBudget.of(null, 1))) {
      String statement = sql.replace("%s", lake.home().toString());
      assertThatThrownBy(
              () ->
                  duckDb
                      .newQuery(new StepTimer(LIMITS.queryTimeout()), "lake")
                      .run(each -> each.rows(statement, row -> true)))
          .hasMessageMatching("(?s).*(disabled by configuration|has been locked).*");
    }
  }
}
