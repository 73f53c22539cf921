package io.plimsoll.datastores.files;

import static io.plimsoll.datastores.DatastoreContract.assertRows;
import static io.plimsoll.datastores.Targets.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.core.timeline.TimelineRequest;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.measuring.Engine;
import io.plimsoll.testing.TestClock;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatedFilesTest {
  @TempDir private static Path home;
  @AutoClose private static Datastore datastore;

  @BeforeAll
  static void writeFiles() throws Exception {
    FolderFixture lake = new FolderFixture(home);
    lake.write("feed_2026-03-01.csv", "id,created_at\n1,2026-02-27\n2,2026-02-28\n");
    lake.write("feed_2026-03-02.csv", "id,created_at\n");
    lake.write("feed_2026-03-03.csv", "");
    lake.write("feed_2026-03-04.csv", "id,created_at\n3,2026-03-03\n");
    lake.fill("feed_2026-03-04_eu.csv.gz", 4);
    lake.fill("in/20260303_stock.jsonl", 5);
    lake.fill("in/archived_stock.jsonl", 6);
    lake.fill("logs/2026/03/03/23/a.csv", 1);
    lake.fill("logs/2026/03/04/00/a.csv", 2);
    lake.fill("spark/20260302/part-0.parquet", 1);
    lake.fill("spark/20260302/part-1.parquet", 2);
    lake.fill("spark/20260303/region=eu/x.parquet", 4);
    lake.write("spark/readings/notes.txt", "");
    lake.fill("us_03-01-2026.csv", 1);
    lake.fill("us_03-02-2026.csv", 2);
    lake.fill("utc_20260303T200000Z.csv", 1);
    lake.write("void_2026-03.csv", "");
    datastore = lake.open(new TestClock(Engine.NOON));
  }

  @Test
  void aSyncListsEachFeedOnceEvenIfItHasOneFile() {
    List<String> names = new ArrayList<>();

    assertThat(datastore.discover((found, total) -> names.add(found.name()), new Cancellation()))
        .isEmpty();

    assertThat(names)
        .containsExactly(
            "feed_????-??-??.csv",
            "feed_????-??-??_eu.csv.gz",
            "in/????????_stock.jsonl",
            "in/archived_stock.jsonl",
            "logs/????/??/??/??/a.csv",
            "spark/????????",
            "us_??-??-????.csv",
            "utc_????????T??????Z.csv",
            "void_????-??.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          feed_????-??-??.csv       |            | _file_date | {2026-03-01=2, 2026-03-04=1}
          feed_????-??-??.csv       | _file_date | _file_date | {2026-03-01=2, 2026-03-04=1}
          feed_????-??-??.csv       | created_at | created_at | {2026-02-27=1, 2026-02-28=1, 2026-03-03=1}
          feed_2026-03-01.csv       |            | created_at | {2026-02-27=1, 2026-02-28=1}
          feed_????-??-??_eu.csv.gz |            | _file_date | {2026-03-04=4}
          in/????????_stock.jsonl   |            | _file_date | {2026-03-03=5}
          logs/????/??/??/??/a.csv  |            | _file_time | {2026-03-03=1, 2026-03-04=2}
          spark/????????            |            | _file_date | {2026-03-02=3, 2026-03-03=4}
          us_??-??-????.csv         |            | _file_date | {2026-03-01=1, 2026-03-02=2}
          utc_????????T??????Z.csv  |            | _file_time | {2026-03-04=1}
          void_????-??.csv          | _file_date | _file_date | {}
          """)
  void aFeedsRowsBelongToTheDayOfTheirFileUnlessAColumnIsNamed(
      String container, String named, String column, String days) {
    Timeline timeline =
        datastore
            .timeline(
                new ReadTarget(
                    container, null, false, null, ZoneId.of("Asia/Tokyo"), FileFormat.NONE),
                new TimelineRequest(named, named == null, null, 100),
                null,
                new Cancellation())
            .timeline();

    assertThat(timeline.timeColumn()).isEqualTo(column);
    assertThat(timeline.days()).hasToString(days);
    assertThat(timeline.undated()).isZero();
  }

  @Test
  void aFeedLeavesOutNamesWithNoDateAndAnotherGlobDoesNot() {
    assertRows(datastore, "in/????????_stock.jsonl", 5);
    assertRows(datastore, "in/????????_st?ck.jsonl", 11);
  }

  @ParameterizedTest
  @CsvSource({"2026-03-01, 2", "2026-03-02, 0", "2026-03-03, 0", "2026-03-05, 0"})
  void aFilterPicksTheFileOfADay(String day, String rows) {
    Series series = Series.ROW_COUNT.where("_file_date = '" + day + "'");

    Reading reading = read(datastore, ReadTarget.named("feed_????-??-??.csv"), series);

    assertThat(reading.valueOf(series).orElseThrow().value().exactly()).isEqualTo(rows);
  }
}
