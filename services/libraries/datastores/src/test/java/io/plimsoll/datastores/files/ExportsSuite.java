package io.plimsoll.datastores.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.Targets;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.measuring.Engine;
import io.plimsoll.datastores.measuring.Suite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/**
 * Asks one question of the files in a folder. A test's table has {@code §} between two files, and a
 * {@code ¶} for a line break.
 */
abstract class ExportsSuite extends Suite {
  private static final Instant NOON = Instant.parse("2026-03-04T12:00:00Z");
  private static final AtomicInteger FOLDERS = new AtomicInteger();

  static FolderFixture lake;
  @AutoClose static Datastore datastore;

  final String folder = "t" + FOLDERS.incrementAndGet();

  @BeforeAll
  static void openLake(@TempDir Path home) {
    lake = new FolderFixture(home);
    datastore = lake.open(Clock.fixed(NOON, ZoneOffset.UTC));
  }

  @Override
  protected Engine engine() {
    return new FileEngine(lake, FileType.CSV, datastore);
  }

  /** A file is part-N.csv, unless its text starts with another name and {@code >}. */
  void write(String files) throws IOException {
    int number = 0;
    for (String file : files.split("§", -1)) {
      String[] named =
          file.matches("[\\w./=-]+>.*")
              ? file.split(">", 2)
              : new String[] {"part-" + number++ + ".csv", file};
      lake.write(
          folder + "/" + named[0],
          named[1].replace("¶", "\n").replace("→", "\t").replace("BOM", "\uFEFF"));
    }
  }

  /**
   * The answer is a number or a time, or else a part of the error.
   *
   * @param question as {@link #series} reads it, perhaps with " where " and a filter; or "newest"
   *     and a column
   * @param format a file_format in JSON with single quotes and no braces
   */
  void assertAnswer(String container, String question, String format, String expected) {
    boolean isTime = question.startsWith("newest ");
    String[] parts = question.split(" where ", 2);
    Series series = isTime ? Series.STALENESS : series(parts[0]);
    series = parts.length == 1 ? series : series.where(parts[1]);
    Reading reading =
        Targets.read(
            datastore,
            new ReadTarget(
                container,
                null,
                false,
                isTime ? question.substring("newest ".length()) : null,
                ZoneId.of("America/New_York"),
                formatOf(format)),
            series);
    String answer = reading.error() == null ? answer(reading, series) : reading.error();
    if (isTime && reading.valueOf(series).isPresent()) {
      answer = NOON.minusMillis(Long.parseLong(answer)).toString();
    }
    if (expected.matches("[-\\d.:TZ]+")) {
      assertThat(answer).isEqualTo(expected);
    } else {
      assertThat(answer).contains(expected.split(" … ", -1)).doesNotContain("secret");
    }
  }

  static FileFormat formatOf(String format) {
    try {
      String json = "{" + (format == null ? "" : format.replace('\'', '"')) + "}";
      return FileFormat.from(Fields.of(new ObjectMapper().readValue(json, Map.class)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
