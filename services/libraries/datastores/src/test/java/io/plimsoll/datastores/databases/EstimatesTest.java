package io.plimsoll.datastores.databases;

import static io.plimsoll.datastores.Targets.estimated;
import static io.plimsoll.datastores.Targets.read;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.ReadResult;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class EstimatesTest {
  // A page holds 226 of these rows.
  private static final String TABLES =
      """
      CREATE TABLE fresh (id int) WITH (autovacuum_enabled = off);
      CREATE TABLE grown (id int) WITH (autovacuum_enabled = off);
      CREATE TABLE filled (id int) WITH (autovacuum_enabled = off);
      CREATE TABLE empty (id int); CREATE TABLE untouched (id int); CREATE TABLE private (id int);
      CREATE TABLE parted (id int) PARTITION BY RANGE (id);
      CREATE TABLE low PARTITION OF parted FOR VALUES FROM (0) TO (10);
      CREATE TABLE high PARTITION OF parted FOR VALUES FROM (10) TO (99) PARTITION BY LIST (id);
      CREATE TABLE leaf PARTITION OF high DEFAULT WITH (autovacuum_enabled = off);
      CREATE TABLE later PARTITION OF parted DEFAULT;
      INSERT INTO parted SELECT generate_series(1, 30);
      INSERT INTO fresh VALUES (1);
      INSERT INTO grown SELECT generate_series(1, 2260);
      CREATE VIEW seen AS TABLE parted; CREATE MATERIALIZED VIEW kept AS TABLE parted;
      ANALYZE grown, filled, empty, private, low, leaf, kept;
      INSERT INTO grown SELECT generate_series(1, 2260);
      INSERT INTO filled VALUES (1);
      DELETE FROM leaf;
      REVOKE ALL ON private FROM READER
      """;

  private PostgresFixture warehouse;
  private Datastore datastore;

  @BeforeAll
  void createTables() {
    warehouse = PostgresFixture.create();
    warehouse.execute(TABLES);
    datastore = warehouse.open();
  }

  @AfterAll
  void dropTables() {
    if (datastore != null) {
      datastore.close();
      warehouse.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"grown, 4520", "empty, 0", "parted, 30", "kept, 30"})
  void anEstimateScalesTheStatisticsByTodaysPages(String table, long rows) {
    assertThat(read(datastore, estimated(ReadTarget.named(table)), Series.ROW_COUNT).values())
        .containsExactly(MeasuredValue.rowCount(rows, ValueSource.ESTIMATE));
  }

  @ParameterizedTest
  @CsvSource({
    "fresh, , Run ANALYZE",
    "filled, , Run ANALYZE",
    "untouched, , Run ANALYZE",
    "seen, , is a view",
    "all, TABLE grown, is a computed container"
  })
  void withoutStatisticsThereIsAReasonAndNoZero(String name, String select, String reason) {
    Reading reading =
        read(
            datastore,
            new ReadTarget(name, select, true, null, UTC, FileFormat.NONE),
            Series.ROW_COUNT);

    assertThat(reading.values()).isEmpty();
    assertThat(reading.gapOf(Series.ROW_COUNT).orElseThrow().reason()).contains(reason);
  }

  @ParameterizedTest(name = "at most {0}")
  @CsvSource({"30, 30, ESTIMATE", "29, 9, EXACT", "5, 9, EXACT"})
  void anEstimateOutsideTheLimitsIsReplacedByACount(BigDecimal max, long rows, ValueSource source) {
    SeriesRequest seriesRequest =
        new SeriesRequest(Series.ROW_COUNT, List.of(new Range(null, max)), false);
    Reading reading =
        datastore.read(
            estimated(ReadTarget.named("parted")),
            new ReadingRequest(List.of(seriesRequest), null),
            new Cancellation());

    assertThat(reading.withoutDetail().values())
        .containsExactly(MeasuredValue.rowCount(rows, source));
  }

  @Test
  void anEstimateTakesTheRightToRead() {
    assertThat(read(datastore, estimated(ReadTarget.named("private")), Series.ROW_COUNT).error())
        .contains("Grant it SELECT");
  }

  @Test
  void aProfileCountsExactlyAllTheSame() {
    ReadResult profile =
        datastore.profile(estimated(ReadTarget.named("parted")), new Cancellation());
    assertThat(profile.reading().values())
        .containsExactly(MeasuredValue.rowCount(9, ValueSource.EXACT));
  }
}
