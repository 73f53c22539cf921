package io.plimsoll.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.columns.DayProfile;
import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.containers.Commit;
import io.plimsoll.core.containers.CommitPage;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.testing.tables.SampleTables;
import io.plimsoll.testing.tables.SampleTables.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that change while a datastore remembers them. */
class CommitsTest {
  private static final Series SUM = Series.of(Metric.SUM, "id");

  @TempDir Path home;
  @AutoClose Lake lake;

  /** The loads are the rows that each step added, with a dash for a step that is no load. */
  @ParameterizedTest
  @CsvSource({
    "FOLDER, delta/mapped, 60 0 - - - 20 7 -",
    "BUCKET, delta/plain, 60 0 - 20",
    "BUCKET, iceberg/deletes, 60 0 - - 0 - 20 -",
    "FOLDER, iceberg/vectors, 60 0 - - - 20 7",
    "FOLDER, iceberg/plain, 20 - 20 6"
  })
  void eachCommitThatChangesRowsIsALoadAndMakesTheTableFresh(
      Lake.Kind kind, String table, String loads) throws IOException {
    lake = new Lake(kind, home);
    List<Step> steps = SampleTables.stepsOf(table);
    SampleTables.copyAt(table, steps.get(0).version(), lake::put);
    assertThat(lake.answer(table, Series.ROW_COUNT)).isEqualTo("0");
    assertThat(lake.answer(table, Series.STALENESS)).startsWith("No commit");
    CommitPage first = lake.commits(table, null);
    assertThat(first.commits()).isEmpty();

    List<String> found = new ArrayList<>();
    List<Commit> all = new ArrayList<>();
    String cursor = first.cursor();
    for (int at = 1; at < steps.size(); at++) {
      Step step = steps.get(at);
      SampleTables.commit(table, steps.get(at - 1).version(), step.version(), lake::put);
      CommitPage page = lake.commits(table, cursor);
      cursor = page.cursor();
      all.addAll(page.commits());
      found.add(
          page.commits().stream()
              .map(it -> "" + it.rowsAdded())
              .reduce((one, other) -> one + "+" + other)
              .orElse("-"));

      Reading reading = lake.read(ReadTarget.named(table), Series.ROW_COUNT, SUM, Series.STALENESS);
      assertThat(Stream.of(Series.ROW_COUNT, SUM, Series.STALENESS))
          .map(it -> reading.valueOf(it).orElseThrow().decimal().longValue())
          .containsExactly(
              step.rows(),
              step.sumOfIds(),
              Duration.between(lastWithRows(all).committedAt(), reading.takenAt()).toMillis());
      assertThat(lake.timeline(ReadTarget.named(table), "ordered_at").total())
          .isEqualTo(step.rows());
    }

    assertThat(String.join(" ", found)).isEqualTo(loads);
    assertThat(lake.commits(table, first.cursor()).commits()).isEqualTo(all);
    assertThat(lake.commits(table, null).commits()).containsExactly(lastWithRows(all));
    assertThat(lake.commits(table, cursor)).isEqualTo(new CommitPage(List.of(), cursor));
  }

  @ParameterizedTest
  @CsvSource({"delta/mapped, 2", "iceberg/vectors, 3"})
  void theLogAloneGivesCountsAndAnIdlePollTakesFewRequests(String table, int requests)
      throws IOException {
    lake = new Lake(Lake.Kind.BUCKET, home);
    SampleTables.copy(table, lake::put);
    List<Step> steps = SampleTables.stepsOf(table);

    assertThat(lake.answer(table, Series.ROW_COUNT))
        .isEqualTo("" + steps.get(steps.size() - 1).rows());
    assertThat(lake.answer(table, Series.of(Metric.SIZE_BYTES))).matches("\\d{4,5}");
    assertThat(lake.datastore.schema(ReadTarget.named(table), new Cancellation()).schema())
        .isNotNull();
    String cursor = lake.commits(table, null).cursor();
    assertThat(lake.relay.takeRequests())
        .filteredOn(it -> it.matches("GET \\S+\\.(parquet|bin|puffin) .*"))
        .allMatch(it -> it.contains("/_delta_log/"));

    lake.commits(table, cursor);
    assertThat(lake.relay.takeRequests()).hasSize(requests);
  }

  @Test
  void aFilterOnAPartitionFetchesNoOther() throws IOException {
    lake = new Lake(Lake.Kind.BUCKET, home);
    SampleTables.copy("iceberg/plain", lake::put);

    assertThat(lake.answer("iceberg/plain", SUM.where("country = 'GB' AND id < 7"))).isEqualTo("9");

    assertThat(lake.relay.takeRequests())
        .filteredOn(it -> it.contains(".parquet "))
        .isNotEmpty()
        .allMatch(it -> it.contains("GB/"));
  }

  @Test
  void afterACommitAutoReadsOnlyTheFilesThatItAdded() throws IOException {
    lake = new Lake(Lake.Kind.FOLDER, home);
    ReadTarget table = ReadTarget.named("delta/ids");
    SampleTables.copyAt("delta/ids", 3, lake::put);
    assertThat(lake.timeline(table, "ordered_at").total()).isEqualTo(60);
    String oldFile =
        Files.readString(lake.folder.resolve("delta/ids/_delta_log/00000000000000000001.json"))
            .replaceAll("(?s).*\"path\":\"([^\"]+)\".*", "$1");
    Files.delete(lake.folder.resolve("delta/ids/" + oldFile));

    SampleTables.commit("delta/ids", 3, 4, lake::put);

    Timeline timeline = lake.timeline(table, "ordered_at");
    assertThat(timeline.days().values()).containsExactly(20L, 20L, 20L, 20L);
    ProfileQuery newest =
        new ProfileQuery(
            "ordered_at",
            timeline.days().tailMap(timeline.days().lastKey(), true),
            0,
            List.of(),
            Map.of());
    assertThat(lake.datastore.profileDays(table, newest, null, new Cancellation()).days())
        .map(DayProfile::rows)
        .containsExactly(20L);
    assertThat(lake.answer("delta/ids", SUM)).contains("a file that vanished");
  }

  @Test
  void aTableThatIsMadeAnewIsReadAnewAndItsCommitsAreLoads() throws IOException {
    lake = new Lake(Lake.Kind.FOLDER, home);
    SampleTables.copyAt("delta/mapped", 2, (path, bytes) -> lake.put(renamed(path), bytes));
    assertThat(lake.answer("orders", Series.ROW_COUNT)).isEqualTo("51");
    String cursor = lake.commits("orders", null).cursor();

    PathUtils.deleteDirectory(lake.folder.resolve("orders"));
    SampleTables.copy("delta/ids", (path, bytes) -> lake.put(renamed(path), bytes));

    assertThat(lake.answer("orders", Series.ROW_COUNT)).isEqualTo("80");
    assertThat(lake.commits("orders", cursor).commits())
        .map(Commit::rowsAdded)
        .containsExactly(60L, 20L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["teleport"],"writerFeatures":["teleport"]}} | cannot read: teleport.
          {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["catalogManaged","columnMapping"],"writerFeatures":["catalogManaged","columnMapping","inCommitTimestamp"]}} | managed by a catalog
          {"add":{"path":"../../../private.parquet","partitionValues":{},"size":1,"modificationTime":1,"dataChange":true}} | has files outside the datastore's path
          {"add":{"path":"file:HOME/private.parquet","partitionValues":{},"size":1,"modificationTime":1,"dataChange":true}} | has files outside the datastore's path
          {"add":{"path":"a-secret-value | has metadata that is damaged
          """)
  void aCommitThatCannotBeFollowedIsAnError(String action, String problem) throws IOException {
    lake = new Lake(Lake.Kind.FOLDER, home);
    SampleTables.copyAt("delta/ids", 1, lake::put);
    assertThat(lake.answer("delta/ids", Series.ROW_COUNT)).isEqualTo("60");

    lake.put(
        "delta/ids/_delta_log/00000000000000000002.json",
        action.replace("HOME", home.toString()).getBytes(UTF_8));

    assertThat(lake.answer("delta/ids", Series.ROW_COUNT))
        .contains(problem)
        .doesNotContain("secret");
  }

  @Test
  void filesWithoutStatisticsAreCounted() throws IOException {
    lake = new Lake(Lake.Kind.BUCKET, home);
    SampleTables.copyAt(
        "delta/mapped",
        2,
        (path, bytes) ->
            lake.put(
                path,
                path.endsWith(".json")
                    ? new String(bytes, UTF_8).replace("\"stats\"", "\"other\"").getBytes(UTF_8)
                    : bytes));

    assertThat(lake.answer("delta/mapped", Series.ROW_COUNT)).isEqualTo("51");
  }

  @Test
  void anIcebergTableIsFollowedWhenItsNumbersStartAgain() throws IOException {
    lake = new Lake(Lake.Kind.FOLDER, home);
    String table = "iceberg/vectors";
    List<Step> steps = SampleTables.stepsOf(table);
    Step last = steps.get(steps.size() - 1);
    long before = steps.get(steps.size() - 2).version();
    SampleTables.copyAt(table, before, lake::put);
    String cursor = lake.commits(table, null).cursor();

    SampleTables.commit(
        table,
        before,
        last.version(),
        (path, bytes) ->
            lake.put(path.replaceFirst("v\\d+\\.metadata", "00000-a.metadata"), bytes));

    assertThat(lake.answer(table, SUM)).isEqualTo("" + last.sumOfIds());
    assertThat(lake.commits(table, cursor).commits()).hasSize(1);
    assertThat(lake.folder.resolve(table + "/metadata/00000-a.metadata.json")).exists();
  }

  @Test
  void ofTwoLogsDeltasCountsUnlessItWasLeftBehind() throws IOException {
    lake = new Lake(Lake.Kind.FOLDER, home);
    String table = "iceberg/vectors";
    SampleTables.copy(table, lake::put);
    String inIceberg = lake.answer(table, Series.ROW_COUNT);
    SampleTables.copyAt(
        "delta/ids", 1, (path, bytes) -> lake.put(path.replace("delta/ids", table), bytes));
    try (Lake afresh = new Lake(Lake.Kind.FOLDER, home)) {
      assertThat(afresh.answer(table, Series.ROW_COUNT)).isEqualTo("60").isNotEqualTo(inIceberg);
    }

    try (Stream<Path> log = Files.list(lake.folder.resolve(table + "/_delta_log"))) {
      log.forEach(file -> assertThat(file.toFile().setLastModified(0)).isTrue());
    }
    try (Lake afresh = new Lake(Lake.Kind.FOLDER, home)) {
      assertThat(afresh.answer(table, Series.ROW_COUNT)).isEqualTo(inIceberg);
    }
  }

  @Test
  void plainFilesHaveNoCommitsAndAPathThatIsNotThereIsAProblem() throws IOException {
    lake = new Lake(Lake.Kind.FOLDER, home);
    lake.put("plain/a.csv", "id\n1\n".getBytes(UTF_8));

    assertThat(lake.commits("plain", null)).isNull();
    assertThat(lake.datastore.commits("later", null, new Cancellation()).problem())
        .contains("nothing at 'later'");
  }

  private static Commit lastWithRows(List<Commit> commits) {
    return commits.stream()
        .filter(it -> it.rowsAdded() > 0)
        .reduce((first, second) -> second)
        .orElseThrow();
  }

  private static String renamed(String path) {
    return path.replaceFirst("delta/\\w+", "orders");
  }
}
