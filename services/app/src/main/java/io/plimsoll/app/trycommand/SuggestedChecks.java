package io.plimsoll.app.trycommand;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.InvalidInputException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A file for {@code apply} with a volume and a freshness check for each table. */
record SuggestedChecks(Path file, String datastore, ZoneId zone) {
  private static final String HEAD =
      """
      # Written by 'plimsoll try'. Each table is judged at the end of its day, like its rebuilt history.
      # Where a pipeline reports its loads with 'plimsoll load', remove the schedule.
      containers:
      """;

  /** So that a long look is not wasted. */
  void requireWritable(boolean overwrite) {
    if (!overwrite && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw exists();
    }
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder) || Files.isDirectory(file)) {
      throw new InvalidInputException("--write", "must name a file in a folder that exists");
    }
  }

  void write(List<TableResult.Counted> tables, boolean overwrite) {
    String yaml = tables.stream().map(this::entryOf).collect(joining("", HEAD, ""));
    try {
      Files.writeString(
          file,
          yaml,
          overwrite ? StandardOpenOption.CREATE : StandardOpenOption.CREATE_NEW,
          StandardOpenOption.TRUNCATE_EXISTING);
    } catch (FileAlreadyExistsException e) {
      throw exists();
    } catch (IOException e) {
      throw new InvalidInputException(
          file.toString(), "cannot be written: check its permissions and the space left");
    }
  }

  List<String> nextSteps(TrySource origin) {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "",
                "Wrote " + file + ". To watch these tables, put this in plimsoll.yaml:",
                "",
                "  plimsoll:",
                "    datastores:",
                "      " + datastore + ":"));
    origin.settings(datastore).forEach(line -> lines.add("        " + line));
    String path = file.toString();
    lines.addAll(
        List.of(
            "",
            "Then start the server, and from another terminal apply the checks and give them their history:",
            "",
            "  ./plimsoll serve --config plimsoll.yaml",
            "  ./plimsoll apply "
                + (path.matches("[\\w./-]+") ? path : "'" + path.replace("'", "'\\''") + "'"),
            "  ./plimsoll backfill " + datastore));
    return lines;
  }

  /** Any text as a YAML string. */
  static String quoted(String text) {
    StringBuilder yaml = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            c -> {
              if (c == '"' || c == '\\') {
                yaml.append('\\').appendCodePoint(c);
              } else if ((c >= ' ' && c <= '~') || Character.isLetterOrDigit(c)) {
                yaml.appendCodePoint(c);
              } else {
                yaml.append(
                    String.format(
                        Locale.ROOT, Character.isBmpCodePoint(c) ? "\\u%04X" : "\\U%08X", c));
              }
            });
    return yaml.append('"').toString();
  }

  private InvalidInputException exists() {
    return new InvalidInputException(
        file.toString(), "exists already. Name another file, or add --force");
  }

  private String entryOf(TableResult.Counted table) {
    return """
        - name: %1$s
          time_column: %2$s
          freshness_column: %2$s
          time_zone: %3$s
          volume_tracking: true
          schedule: "55 23 * * *"
          checks:
            - name: usual-volume
              rule: dynamicThreshold
            - name: fresh
              rule: freshness
              properties: {value: %4$sd}%5$s
      """
        .formatted(
            quoted(datastore + "/" + table.table()),
            quoted(table.column()),
            quoted(zone.getId()),
            table.freshnessDays(),
            table.hasStopped() ? "  # This fails now: no rows since " + table.lastDay() : "");
  }
}
