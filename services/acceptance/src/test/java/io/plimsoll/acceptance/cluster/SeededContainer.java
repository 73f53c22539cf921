package io.plimsoll.acceptance.cluster;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.Days;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.schemas.events.LoadCompleted;
import io.plimsoll.testing.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A container and the loads that a seed gives it. One load in fifty starts a run of counts that are
 * too low.
 */
final class SeededContainer {
  static final long LEAST_ROWS = 100;
  static final long ROWS_OF_A_TABLE = 45;

  private static final Duration BETWEEN_LOADS = Duration.ofMinutes(37);

  /** How its loads are reported. */
  enum Way {
    JSON,
    AVRO,
    HTTP
  }

  /** For a table, the time and the rows are not reported: Plimsoll counts them. */
  record Load(SeededContainer source, int number, Instant at, long rows) {
    String id() {
      return "load-" + number;
    }

    boolean fails() {
      return rows < LEAST_ROWS;
    }

    Json json() {
      Json event =
          Json.of("{}")
              .with("datastore", source.datastore)
              .with("container", source.name)
              .with("load_id", id());
      return source.isTable()
          ? event
          : event.with("occurred_at", at.toString()).with("total_rows", rows);
    }

    LoadCompleted avro() {
      return LoadCompleted.newBuilder()
          .setDatastore(source.datastore)
          .setContainer(source.name)
          .setLoadId(id())
          .setOccurredAt(at)
          .setTotalRows(rows)
          .build();
    }
  }

  final String datastore;
  final String name;
  final Way way;
  private final List<Load> loads = new ArrayList<>();

  SeededContainer(String datastore, String name, Way way) {
    this.datastore = datastore;
    this.name = name;
    this.way = way;
  }

  static SeededContainer pushed(Way way) {
    return new SeededContainer("partner", Api.uniqueName(), way);
  }

  static SeededContainer table(TestDatabase warehouse, Way way) {
    SeededContainer table = new SeededContainer("warehouse", "public." + Api.uniqueName(), way);
    warehouse.execute(
        "CREATE TABLE %s AS SELECT generate_series(1, %d)".formatted(table.name, ROWS_OF_A_TABLE));
    return table;
  }

  String fullName() {
    return datastore + "/" + name;
  }

  boolean isTable() {
    return !datastore.equals("partner");
  }

  List<Load> loads() {
    return loads;
  }

  Load last() {
    return loads.get(loads.size() - 1);
  }

  Load next(Random random) {
    boolean low = random.nextInt(!loads.isEmpty() && last().fails() ? 2 : 50) == 0;
    long rows = low ? random.nextLong(LEAST_ROWS) : random.nextLong(LEAST_ROWS, 1_000_000);
    Instant at = Days.at(1, "00:00").plus(BETWEEN_LOADS.multipliedBy(loads.size()));
    loads.add(new Load(this, loads.size(), at, isTable() ? ROWS_OF_A_TABLE : rows));
    return last();
  }

  /**
   * Its entry in a file of checks. The second check never fails, but shows the history that it
   * reads.
   */
  Json definition() {
    return Json.of(
            """
            {checks: [
              {name: 'enough', rule: 'volumetric', properties: {comparison: 'Absolute Value', min: %d}},
              {name: 'change', rule: 'volumetric', properties: {comparison: 'Absolute Change', min: -1000000}}]}
            """
                .formatted(LEAST_ROWS))
        .with("name", fullName());
  }
}
