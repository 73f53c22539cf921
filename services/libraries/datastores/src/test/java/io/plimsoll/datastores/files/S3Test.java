package io.plimsoll.datastores.files;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.columns.DayProfile;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Targets;
import io.plimsoll.datastores.TimelineResult;
import io.plimsoll.datastores.measuring.ProfileContract;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is fetched, and that it gives the answers that a folder would. */
class S3Test extends S3Suite {
  private static final String WIDE =
      "SELECT n, n % 7 AS few, md5(n::varchar) AS note, {'age': n % 90} AS buyer, TIMESTAMP 'DAY' + to_seconds(n % 86400) AS created_at FROM range(150000) t(n)";

  @Test
  void parquetIsFetchedOnlyAsFarAsItIsNeededAndNothingTwice() throws Exception {
    long stored =
        Files.size(
            lake.root()
                .resolve(lake.writeParquet("t/a.parquet", WIDE.replace("DAY", "2026-03-02"))));
    ReadTarget table = ReadTarget.named("t");

    assertThat(answers(table, Series.ROW_COUNT)).containsExactly("150000");
    assertThat(Targets.discover(datastore)).singleElement().asString().contains("note VARCHAR");
    assertThat(relay.takeBytes()).isLessThan(stored / 100);

    Series[] narrow = {series("sum few").where("few = 3"), series("max buyer.age")};
    assertThat(answers(table, narrow)).containsExactly("64287", "89");
    assertThat(relay.takeBytes()).isLessThan(stored / 10);

    relay.takeRequests();
    assertThat(answers(table, narrow)).containsExactly("64287", "89");
    assertThat(relay.takeRequests()).isNotEmpty().allMatch(it -> it.contains("list-type=2"));

    assertThat(answers(table, series("distinct_count note"))).containsExactly("150000");
    assertThat(answers(Targets.computed("FROM t"), series("sum n"))).containsExactly("11249925000");
  }

  @Test
  void autoFetchesTheTimesOfEveryFileButTheRestOfOnlyTheDaysAskedFor() throws Exception {
    long stored =
        Files.size(
            lake.root()
                .resolve(lake.writeParquet("t/a.parquet", WIDE.replace("DAY", "2026-03-01"))));
    lake.writeParquet("t/b.parquet", WIDE.replace("DAY", "2026-03-02"));
    ReadTarget table = ReadTarget.named("t");

    Timeline timeline =
        datastore
            .timeline(table, new TimelineRequest(null, true, null, 400), null, new Cancellation())
            .timeline();
    assertThat(timeline.days().values()).containsExactly(150_000L, 150_000L);
    assertThat(relay.takeBytes()).isLessThan(stored / 2);

    relay.takeRequests();
    ProfileResult profile =
        datastore.profileDays(
            table, ProfileContract.query("created_at", 0, 1, 2), null, new Cancellation());
    assertThat(profile.days()).extracting(DayProfile::distinctRows).containsExactly(150_000L);
    assertThat(relay.takeRequests()).noneMatch(it -> it.contains("a.parquet"));
    assertThat(profile.sql()).contains(bucket.url() + "/lake/t/b.parquet").doesNotContain("spill");
  }

  @Test
  void timesAreFoundInTextWhoseNameDoesNotTell() throws Exception {
    lake.writeParquet("t/a.parquet", "SELECT 1 AS n, '2026-03-02T06:00:00Z' AS seen");

    TimelineResult result =
        datastore.timeline(
            ReadTarget.named("t"),
            new TimelineRequest(null, true, null, 400),
            null,
            new Cancellation());

    assertThat(result.timeline().timeColumn()).isEqualTo("seen");
  }

  @Test
  void aCheckOfOnePartitionFetchesNoOtherForBeingReadWithTheRowCount() throws Exception {
    String rows = WIDE.replace("DAY", "2026-03-01");
    long other = Files.size(lake.root().resolve(lake.writeParquet("t/day=1/a.parquet", rows)));
    lake.writeParquet("t/day=2/a.parquet", rows + " LIMIT 10");

    assertThat(
            answers(
                ReadTarget.named("t"),
                Series.ROW_COUNT,
                series("distinct_count note").where("day = 2")))
        .containsExactly("150010", "10");
    assertThat(relay.takeBytes()).isLessThan(other / 100);
  }

  @Test
  void noStatementReadsAColumnThatWasNotFetched() throws Exception {
    lake.writeParquet(
        "t/a.parquet",
        "SELECT n, n * 3 AS nameless, md5(n::varchar) AS pad FROM range(30000) t(n)");
    removeName("t/a.parquet", "nameless");
    ReadTarget table = ReadTarget.named("t");

    assertThat(answers(table, series("sum n"), series("sum C1")))
        .containsExactly("449985000", "1349955000");
    assertThat(answers(table, series("sum n"), Series.ROW_COUNT.where("pad.length() = 32")))
        .containsExactly("449985000", "30000");
    assertThat(Targets.read(datastore, table, Series.ROW_COUNT.where("#3 > 10")).firstError())
        .get()
        .asString()
        .contains("must name each column");
  }

  @Test
  void aColumnThatNewFilesLackIsStillSummarised() throws Exception {
    lake.writeParquet("t/a.parquet", "SELECT DATE '2026-03-01' AS created_at, 1 AS amount");
    lake.writeParquet("t/b.parquet", "SELECT DATE '2026-03-02' AS created_at");

    ProfileResult profile =
        datastore.profileDays(
            ReadTarget.named("t"),
            ProfileContract.query("created_at", 0, 1, 2),
            null,
            new Cancellation());

    assertThat(profile.days()).singleElement().asString().contains("amount");
  }

  @Test
  void duckDbsOwnReadersSeeTheFoldersAndTheNameOfAKey() throws Exception {
    lake.writeParquet("t/city=Zoë's/a.parquet", "FROM range(2)");
    lake.writeParquet(
        "t/city=Rome/" + "é".repeat(20) + "[]".repeat(60) + ".parquet", "FROM range(3)");

    assertThat(
            answers(
                Targets.computed(
                    "FROM read_parquet('t/*/*.parquet') WHERE city = 'Zoë''s' AND filename LIKE '%/a.parquet'"),
                Series.ROW_COUNT))
        .containsExactly("2");
    assertRows(datastore, "t", 5);
  }

  @Test
  void aListingIsPagedAndOnlyTheWantedPartitionIsFetched() {
    byte[] row = "n\n1\n".getBytes(UTF_8);
    IntStream.range(0, 1_050)
        .parallel()
        .forEach(day -> bucket.put("lake/t/day=" + day + "/part-0.csv", row));
    bucket.put("lake/t/", new byte[0]);

    assertThat(answers(ReadTarget.named("t"), Series.ROW_COUNT.where("day = 1049")))
        .containsExactly("1");
    assertThat(relay.takeRequests())
        .hasSizeLessThan(15)
        .filteredOn(it -> !it.contains("list-type=2"))
        .singleElement()
        .asString()
        .contains("1049");
    assertRows(datastore, "t", 1_050);
    assertRows(datastore, "t/day=999", 1);
  }

  @Test
  void anyKeyIsANameAndAnyFormatIsRead() throws Exception {
    lake.fill("it's a+b %20&é [1]/x.csv.gz", 2);
    lake.fill("feed_2026-03-01.jsonl", 1);
    lake.fill("feed_2026-03-02.jsonl", 2);
    lake.writeParquet("hive/day=1/000000_0", "FROM range(4)");
    bucket.put("lakeside/other.csv", "n\n1\n".getBytes(UTF_8));

    assertThat(Targets.discover(datastore))
        .map(it -> it.replaceFirst(" file \\[.+", ""))
        .containsExactly("feed_????-??-??.jsonl", "hive", "it's a+b %20&é [1]/x.csv.gz");
    assertRows(datastore, "feed_????-??-??.jsonl", 3);
    assertRows(datastore, "./hive/", 4);
    assertRows(datastore, "it's*/**/*.gz", 2);
    assertFails(datastore, "../lakeside/other.csv", "leads outside");
    assertFails(datastore, "gone", "There is no file");
  }

  /** As pandas may leave an index, which DuckDB cannot write. */
  private void removeName(String file, String column) throws IOException {
    byte[] before = Files.readAllBytes(lake.root().resolve(file));
    byte[] after =
        new String(before, ISO_8859_1)
            .replace((char) column.length() + column, "\0")
            .getBytes(ISO_8859_1);
    ByteBuffer footer = ByteBuffer.wrap(after).order(ByteOrder.LITTLE_ENDIAN);
    footer.putInt(after.length - 8, footer.getInt(after.length - 8) + after.length - before.length);
    lake.write(file, after);
  }
}
