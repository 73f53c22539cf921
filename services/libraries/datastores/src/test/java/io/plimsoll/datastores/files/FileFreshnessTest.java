package io.plimsoll.datastores.files;

import static io.plimsoll.datastores.Targets.computed;
import static io.plimsoll.datastores.Targets.fresh;
import static io.plimsoll.datastores.Targets.read;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.FreshnessContract;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.testing.TestClock;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFreshnessTest {
  private static final Instant NOW = Instant.parse("2026-03-04T12:00:00Z");

  @TempDir private static Path formats;

  private abstract static class InFiles extends FreshnessContract {
    FolderFixture lake() {
      return new FolderFixture(formats);
    }

    @Override
    protected Datastore open(Clock clock) {
      return lake().open(clock);
    }
  }

  @Nested
  class InCsv extends InFiles {
    @Override
    protected ReadTarget fill(String type, List<String> columns, List<List<String>> rows)
        throws IOException {
      String text =
          Stream.concat(Stream.of(columns), rows.stream())
              .map(row -> String.join(";", row).replace("NULL", "") + "\n")
              .collect(joining());
      return ReadTarget.named(lake().write("a.csv", text));
    }
  }

  @Nested
  class InJson extends InFiles {
    @Override
    protected ReadTarget fill(String type, List<String> columns, List<List<String>> rows)
        throws IOException {
      String pair = type.equals("bigint") ? "\"%s\": %s" : "\"%s\": \"%s\"";
      String text =
          rows.stream()
              .map(
                  row ->
                      IntStream.range(0, row.size())
                          .mapToObj(i -> pair.formatted(columns.get(i), row.get(i)))
                          .collect(joining(", ", "{", "}")))
              .collect(joining(", ", "[", "]"));
      return ReadTarget.named(lake().write("a.json", text.replace("\"NULL\"", "null")));
    }
  }

  @Nested
  class InParquet extends InFiles {
    /** DuckDB cannot write names that differ only in case, so they are put in afterwards. */
    @Override
    protected ReadTarget fill(String type, List<String> columns, List<List<String>> rows)
        throws Exception {
      String names = columns.stream().map(DuckDbLiterals::identifier).collect(joining(", "));
      String select = "FROM (%s) t (%s)".formatted(select(type, columns.size(), rows), names);
      lake().writeParquet("a.parquet", select.replace("userid", "userxx"));
      String bytes =
          Files.readString(lake().root().resolve("a.parquet"), StandardCharsets.ISO_8859_1);
      return ReadTarget.named(
          lake()
              .write(
                  "a.parquet",
                  bytes.replace("userxx", "userid").getBytes(StandardCharsets.ISO_8859_1)));
    }
  }

  @Test
  void withoutAColumnTheNewestFileThatIsNotAheadDecidesUnopened(@TempDir Path home)
      throws IOException {
    FolderFixture lake = new FolderFixture(home);
    for (int minutes : List.of(-90, -20, 6)) {
      Path file = lake.root().resolve(lake.write("t/" + minutes + ".parquet", "not Parquet"));
      Files.setLastModifiedTime(file, FileTime.from(NOW.plusSeconds(minutes * 60L)));
    }
    lake.write("t/_SUCCESS", "");
    try (Datastore datastore = lake.open(new TestClock(NOW.toString()))) {
      assertThat(read(datastore, ReadTarget.named("t"), Series.STALENESS).values())
          .containsExactly(
              MeasuredValue.staleness(NOW.minusSeconds(1200), NOW, ValueSource.FILE_TIME, 1));
      assertThat(read(datastore, ReadTarget.named("t/6.parquet"), Series.STALENESS).gaps())
          .extracting(Gap::kind)
          .containsExactly(Gap.Kind.NO_DATA);
      assertThat(read(datastore, computed("SELECT 1"), Series.STALENESS).firstError().orElseThrow())
          .contains("Set its freshness_column");
    }
  }

  @Test
  void aColumnIsFoundWhereverEachFileHasIt(@TempDir Path home) throws IOException {
    FolderFixture lake = new FolderFixture(home);
    lake.write("t/a.csv", "id,at\n1,2026-03-01\n");
    lake.write("t/b.csv", "Sales in March\n\nat,id\n2026-03-04,2\n2026-03-02,3,\n2026-03-02,4\n");
    lake.write("t/c.csv", "id\n5\n");
    lake.write("late.jsonl", "{}\n".repeat(20_000) + "{\"at\": \"2026-03-04\"}");
    try (Datastore datastore = lake.open(new TestClock(NOW.toString()))) {
      for (String name : List.of("t", "late.jsonl")) {
        Reading reading =
            read(datastore, fresh(ReadTarget.named(name), "at", "UTC"), Series.STALENESS);
        assertThat(reading.values())
            .extracting(value -> value.decimal().longValueExact())
            .containsExactly(Duration.ofHours(12).toMillis());
      }
    }
  }
}
