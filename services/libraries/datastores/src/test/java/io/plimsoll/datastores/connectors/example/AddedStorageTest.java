package io.plimsoll.datastores.connectors.example;

import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.FileLocation;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.datastores.Connectors;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreFolders;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.Targets;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddedStorageTest {
  private static final QueryLimits LIMITS =
      new QueryLimits(1, Duration.ofMinutes(1), Duration.ofMinutes(1));

  @TempDir private Path home;
  @AutoClose private FileSystem archive;
  @AutoClose private Datastore datastore;

  @BeforeEach
  void createArchive() throws IOException {
    URI uri = URI.create("jar:" + home.resolve("lake.zip").toUri());
    archive = FileSystems.newFileSystem(uri, Map.of("create", "true"));
    Files.writeString(file("orders/day=1/a.csv"), "id\n1\n");
    Files.writeString(file("orders/day=2/a.csv"), "id\n2\n3\n");
    datastore =
        new Connectors(new DatastoreFolders(home, home, home))
            .openFiles("lake", FileLocation.of(uri + "!/"), LIMITS, Clock.systemUTC());
  }

  @Test
  void everyFormatIsListedAndRead() throws IOException, SQLException {
    Files.writeString(file("events.json"), "[{\"id\": 1}, {\"id\": 2}]");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("COPY (FROM range(4)) TO '%s'".formatted(home.resolve("t.parquet")));
    }
    Files.move(home.resolve("t.parquet"), file("items.parquet"));

    assertRows(datastore, "orders/*/*.csv", 3);
    assertRows(datastore, "events.json", 2);
    assertRows(datastore, "items.parquet", 4);
    assertThat(Targets.discover(datastore))
        .map(container -> container.replaceFirst(" .*", ""))
        .containsExactly("events.json", "items.parquet", "orders");
  }

  @Test
  void aSelectsFilesAreStaged() {
    ReadTarget select = Targets.computed("SELECT * FROM read_csv('orders/*/*.csv')");

    assertThat(Targets.rowsOf(Targets.read(datastore, select, Series.ROW_COUNT))).isEqualTo(3);
  }

  @Test
  void onlyThePartitionsThatAFilterNeedsAreStaged() {
    Series second = Series.ROW_COUNT.where("day = 2");

    Reading reading = Targets.read(datastore, ReadTarget.named("orders"), second);

    assertThat(reading.valueOf(second).orElseThrow().decimal()).isEqualByComparingTo("2");
    assertThat(home.resolve("of-lake/staged/orders").toFile().list()).containsExactly("day=2");
  }

  private Path file(String name) throws IOException {
    Path file = archive.getPath("/" + name);
    Files.createDirectories(file.getParent());
    return file;
  }
}
