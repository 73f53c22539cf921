package io.plimsoll.datastores.files;

import static io.plimsoll.datastores.DatastoreContract.assertFails;
import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.columns.DayProfile;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.containers.FileLocation;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.Targets;
import io.plimsoll.datastores.TimelineResult;
import io.plimsoll.datastores.files.formats.FileType;
import io.plimsoll.datastores.measuring.Engine;
import io.plimsoll.datastores.measuring.ProfileContract;
import io.plimsoll.datastores.measuring.Suite;
import io.plimsoll.testing.HttpRelay;
import io.plimsoll.testing.TestBucket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is fetched from a real S3 server, and what is said when that fails. */
class S3Test extends Suite {
  private static final String WIDE =
      "SELECT n, n % 7 AS few, md5(n::varchar) AS note, {'age': n % 90} AS buyer, TIMESTAMP 'DAY' + to_seconds(n % 86400) AS created_at FROM range(150000) t(n)";
  private static final String SLOW_DOWN =
      "HTTP/1.1 503 Slow Down\r\nConnection: close\r\n\r\n<Error><Code>SlowDown</Code></Error>";

  @AutoClose private TestBucket bucket;
  @AutoClose private HttpRelay relay;
  @AutoClose private Datastore datastore;
  private FolderFixture lake;

  @BeforeEach
  void createBucket(@TempDir Path home) throws IOException {
    bucket = TestBucket.create();
    relay = new HttpRelay(bucket.endpoint());
    lake = new FolderFixture(home, bucket);
    datastore = open("/lake/", Map.of());
  }

  @Override
  protected Engine engine() {
    return new FileEngine(lake, FileType.PARQUET, datastore);
  }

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

  @Test
  void aNewVersionIsReadAfreshButNeverMixedWithTheOld() throws Exception {
    lake.fill("a.csv", 1);
    assertRows(datastore, "a.csv", 1);
    lake.fill("a.csv", 2);
    relay.intercept(
        request -> {
          if (request.contains("/a.csv")) {
            bucket.put("lake/a.csv", "id\n7\n8\n9\n".getBytes(UTF_8));
          }
          return Optional.empty();
        });

    assertFails(datastore, "a.csv", "a.csv' changed while it was read");
    assertRows(datastore, "a.csv", 3);
  }

  @Test
  void throttlingAndAnAnswerThatBreaksOffAreTriedAgain() throws Exception {
    lake.fill("a.csv", 3);
    Iterator<String> faults =
        List.of(SLOW_DOWN, "HTTP/1.1 206 Partial Content\r\nContent-Length: 26\r\n\r\nid,note\n")
            .iterator();
    relay.intercept(
        request ->
            request.contains("/a.csv") && faults.hasNext()
                ? Optional.of(faults.next())
                : Optional.empty());

    assertRows(datastore, "a.csv", 3);
    assertThat(faults).isExhausted();
  }

  @Test
  void copiesMakeWayWithinTheLimitOfTheDisk() throws Exception {
    for (String name : List.of("t/a.csv", "t/b.csv", "t/c.csv")) {
      lake.fill(name, 45_000);
    }
    try (Datastore small = open("/lake", Map.of("staging-mib", "1"))) {
      for (String name : List.of("t/a.csv", "t/b.csv", "t/c.csv", "t/a.csv")) {
        assertRows(small, name, 45_000);
        assertThat(PathUtils.sizeOfDirectory(lake.home().resolve("spill"))).isLessThan(1 << 20);
      }
      assertFails(small, "t", "more than 1 MiB", "s3.staging-mib");
      assertRows(small, "t/b.csv", 45_000);
    }
    assertThat(lake.home().resolve("spill/of-other/objects")).doesNotExist();
  }

  @Test
  void aPrefixInsideATableWithALogIsRefused() throws Exception {
    lake.fill("t/day=1/a.csv", 1);
    lake.write("t/_delta_log/0.json", "{}");
    try (Datastore inside = open("/lake/t/day=1", Map.of())) {
      assertFails(inside, "a.csv", "a Delta table");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-gone, region, eu-west-1, There is no bucket",
    "'', access-key, secret-name, Check s3.access-key",
    "'', secret-key, secret-word, Check s3.secret-key",
    "'', region, us-east-2, Set s3.region to eu-west-1"
  })
  void aWrongSettingIsNamedAtOnce(String suffix, String key, String value, String reason) {
    try (Datastore wrong = open(suffix, Map.of(key, value))) {
      assertThat(Targets.read(wrong, ReadTarget.named("a.csv"), Series.ROW_COUNT).error())
          .contains(reason)
          .doesNotContain("secret-name", "secret-word", bucket.secretKey());
      assertThat(wrong.discover((container, total) -> {}, new Cancellation()))
          .get()
          .asString()
          .contains(reason);
      assertThat(relay.takeRequests()).hasSize(2);
    }
  }

  private Datastore open(String rest, Map<String, String> changed) {
    Map<String, String> options = bucket.options();
    options.put("endpoint", relay.url());
    options.putAll(changed);
    return lake.open(new FileLocation(bucket.url() + rest, options));
  }
}
