package io.plimsoll.testing.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/**
 * The Delta and Iceberg tables that Spark wrote by {@code src/samples/make-tables}. The rows of a
 * table such as {@code delta/plain}, as Spark read them, are in {@code expected/delta/plain}.
 */
public final class SampleTables {
  private static final Map<String, byte[]> FILES = unpack();
  private static final Pattern OF_A_VERSION =
      Pattern.compile(".*/(?:_delta_log/(\\d{20})|metadata/v(\\d+))\\..*");

  /** What Spark found in a table at one version. */
  public record Step(long version, long rows, long sumOfIds) {}

  private SampleTables() {}

  public static List<Step> stepsOf(String table) {
    return new String(requireNonNull(FILES.get("expected/steps.csv")), UTF_8)
        .lines()
        .map(line -> line.split(",", -1))
        .filter(cells -> cells[0].equals(table))
        .map(it -> new Step(Long.parseLong(it[1]), Long.parseLong(it[2]), Long.parseLong(it[3])))
        .toList();
  }

  /** Gives each file below a folder, by its path. */
  public static void copy(String folder, BiConsumer<String, byte[]> target) {
    FILES.forEach(
        (path, bytes) -> {
          if (path.startsWith(folder)) {
            target.accept(path, bytes);
          }
        });
  }

  /** Gives the table as it was at a version, and files that were yet to be committed then. */
  public static void copyAt(String table, long version, BiConsumer<String, byte[]> target) {
    copy(
        table + "/",
        (path, bytes) -> {
          if (versionOf(path) <= version && !path.matches(".*(_last_checkpoint|version-hint.*)")) {
            target.accept(path, bytes);
          }
        });
  }

  /** Gives what the log gained from one version to a later one. */
  public static void commit(String table, long from, long to, BiConsumer<String, byte[]> target) {
    copy(
        table + "/",
        (path, bytes) -> {
          if (versionOf(path) > from && versionOf(path) <= to) {
            target.accept(path, bytes);
          }
        });
  }

  /** Writes each file whole or not at all, as a table's writer does. */
  public static BiConsumer<String, byte[]> into(Path folder) {
    return (path, bytes) -> {
      try {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        Files.move(
            Files.write(file.resolveSibling(".writing"), bytes),
            file,
            StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  private static long versionOf(String path) {
    Matcher log = OF_A_VERSION.matcher(path);
    return log.matches() ? Long.parseLong(requireNonNullElse(log.group(1), log.group(2))) : -1;
  }

  private static Map<String, byte[]> unpack() {
    Map<String, byte[]> files = new TreeMap<>();
    try (TarArchiveInputStream archive =
        new TarArchiveInputStream(
            new GZIPInputStream(SampleTables.class.getResourceAsStream("/sample-tables.tar.gz")))) {
      for (TarArchiveEntry it = archive.getNextEntry(); it != null; it = archive.getNextEntry()) {
        files.put(it.getName(), archive.readAllBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }
}
