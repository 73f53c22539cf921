package io.plimsoll.datastores.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.containers.FileLocation;
import io.plimsoll.datastores.Connectors;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreFolders;
import io.plimsoll.datastores.QueryLimits;
import io.plimsoll.datastores.files.formats.Compression;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.testing.TestBucket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorOutputStream;
import org.duckdb.DuckDBConnection;

/**
 * A folder of files to read, with room beside it for files that must stay out of reach. With a
 * bucket, each file is put there too, and read from there.
 */
record FolderFixture(Path home, TestBucket bucket) {
  private static DuckDBConnection duckDb;

  FolderFixture(Path home) {
    this(home, null);
  }

  /** A new session of one DuckDB, which is the tests' own. Starting another takes 50 ms. */
  static synchronized Connection scratchDuckDb() throws SQLException {
    if (duckDb == null) {
      duckDb = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
    }
    return duckDb.duplicate();
  }

  Path root() {
    return home.resolve("lake");
  }

  Datastore open() {
    return open(Clock.systemUTC());
  }

  Datastore open(Clock clock) {
    return open(new QueryLimits(2, Duration.ofMinutes(5), Duration.ZERO), clock);
  }

  Datastore open(QueryLimits limits, Clock clock) {
    FileLocation location =
        bucket == null
            ? FileLocation.of(root())
            : new FileLocation(bucket.url() + "/lake", bucket.options());
    return connectors().openFiles("lake", location, limits, clock);
  }

  Datastore open(FileLocation location) {
    return connectors()
        .openFiles(
            "other",
            location,
            new QueryLimits(2, Duration.ofMinutes(5), Duration.ZERO),
            Clock.systemUTC());
  }

  private Connectors connectors() {
    return new Connectors(
        new DatastoreFolders(home, home.resolve("plugins"), home.resolve("spill")));
  }

  /** Writes text, compressed if the name says so, and returns the name. */
  String write(String name, String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (Compression.of(name.toLowerCase(Locale.ROOT))) {
          case GZIP -> new GZIPOutputStream(bytes);
          case ZSTD -> new ZstdCompressorOutputStream(bytes);
          case NONE -> bytes;
        }) {
      out.write(text.getBytes(UTF_8));
    }
    return write(name, bytes.toByteArray());
  }

  String write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(root().resolve(name).getParent());
    Files.write(root().resolve(name), bytes);
    if (bucket != null) {
      bucket.put("lake/" + name, bytes);
    }
    return name;
  }

  /** Writes numbered rows in the format that the name stands for. */
  String fill(String name, int rows) throws IOException, SQLException {
    return switch (DataFile.of(name, null, FileFormat.NONE).type()) {
      case CSV -> write(name, "id,note\n" + lines("%s,row\n", rows));
      case JSON -> write(name, lines("{\"id\": %s}\n", rows));
      case PARQUET -> writeParquet(name, "SELECT * FROM range(" + rows + ")");
    };
  }

  String writeParquet(String name, String select) throws IOException, SQLException {
    return writeParquet(name, select, "");
  }

  String writeParquet(String name, String select, String options) throws IOException, SQLException {
    Path scratch = home.resolve("scratch");
    try (Connection connection = scratchDuckDb();
        Statement statement = connection.createStatement()) {
      statement.execute("COPY (%s) TO '%s' (FORMAT parquet%s)".formatted(select, scratch, options));
    }
    return write(name, Files.readAllBytes(scratch));
  }

  /** Text from a table row, in which line ends and tabs are written as escapes. */
  static String unescape(String text) {
    return text.replace("\\n", "\n")
        .replace("\\r", "\r")
        .replace("\\t", "\t")
        .replace("BOM", "\uFEFF");
  }

  private static String lines(String template, int rows) {
    return IntStream.range(0, rows).mapToObj(template::formatted).collect(joining());
  }
}
