package io.plimsoll.app.drivers;

import io.plimsoll.client.command.ExitCode;
import io.plimsoll.client.output.Terminal;
import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.KnownDriver;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code plimsoll driver}. Maven does the fetching, so that its mirrors and proxies apply. */
@Command(
    name = "driver",
    description = "Fetch a warehouse's JDBC driver into the plugins folder. It needs Maven.")
public final class DriverCommand implements Callable<Integer> {

  private static final String COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy";

  private final Terminal terminal;

  @Parameters(
      paramLabel = "NAME",
      description =
          "bigquery, clickhouse, databricks, redshift, snowflake, spark, sqlserver or trino.")
  private String name = "";

  @Option(names = "--plugins-dir", paramLabel = "FOLDER", description = "Default: plugins.")
  private Path folder = Path.of("plugins");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public DriverCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    KnownDriver driver = KnownDriver.named(name);
    terminal.note("Fetching " + driver.coordinates() + ". Its maker's licence applies.");
    // An empty folder, so that Maven finds no project and a broken download is never loaded.
    Path work = Files.createTempDirectory("plimsoll-driver");
    try {
      // The names have no version, so that a later one replaces them.
      Map<String, Path> jars =
          new TreeMap<>(Map.of(driver.label(), fetch(driver.coordinates(), work)));
      for (Map.Entry<String, String> companion : driver.companions().entrySet()) {
        jars.put(companion.getKey(), fetch(companion.getValue(), work));
      }
      for (Map.Entry<String, Path> jar : jars.entrySet()) {
        Path target = Files.createDirectories(folder).resolve(jar.getKey() + ".jar");
        Files.move(jar.getValue(), target, StandardCopyOption.REPLACE_EXISTING);
        terminal.printLines(List.of(TextTable.printable("Wrote " + target)));
      }
      terminal.note("A running server finds it after a restart.");
      return ExitCode.OK.code();
    } catch (FileSystemException e) {
      throw new InvalidInputException(
          "--plugins-dir", Text.quoted(folder.toString()) + " is no folder that can be written to");
    } finally {
      Utils.delete(work.toFile());
    }
  }

  private Path fetch(String coordinates, Path work) throws IOException, InterruptedException {
    String byHand = "Or put the jar of %s in %s yourself.".formatted(coordinates, folder);
    Path log = work.resolve("log");
    Path jars = Files.createTempDirectory(work, "jar");
    ProcessBuilder maven =
        new ProcessBuilder(
                "mvn",
                "-B",
                "-q",
                "--strict-checksums",
                COPY,
                "-Dartifact=" + coordinates,
                "-DoutputDirectory=" + jars)
            .directory(work.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    int exit;
    try {
      exit = maven.start().waitFor();
    } catch (IOException e) {
      throw new InvalidInputException("", "Maven's mvn is not on the PATH. Install it. " + byHand);
    }
    if (exit != 0) {
      Files.readAllLines(log, StandardCharsets.ISO_8859_1).stream()
          .filter(it -> it.contains("ERROR"))
          .limit(1)
          .forEach(terminal::note);
      throw new InvalidInputException(
          "", "Maven could not fetch the driver. Check its network and its mirror. " + byHand);
    }
    try (Stream<Path> fetched = Files.list(jars)) {
      return fetched.findFirst().orElseThrow();
    }
  }
}
