package io.plimsoll.simulation;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.anomalies.Anomalies;
import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.containers.StoredContainer;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.VisibleDatastores;
import io.plimsoll.catalog.history.SummaryRows;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Series;
import io.plimsoll.testing.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A simulation that starts on Monday 5 January 2026, with the catalog on either database. */
abstract class SimulationFixture {
  static final Instant START = Instant.parse("2026-01-05T00:00:00Z");
  static final Page.Request ALL = new Page.Request(1, 1000);

  Simulation world;
  private TestDatabase postgres;

  boolean onPostgres() {
    return false;
  }

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    postgres = onPostgres() ? TestDatabase.create() : null;
    world =
        new Simulation(
            folder,
            postgres == null ? "jdbc:sqlite:" + folder.resolve("catalog.db") : postgres.ownerUrl(),
            START.toString());
  }

  @AfterEach
  void stop() {
    if (world != null) {
      world.close();
    }
    if (postgres != null) {
      postgres.close();
    }
  }

  /** A time of day N, the first being 1. */
  static Instant at(int day, String time) {
    return START.plus(Duration.ofDays(day - 1L)).plusSeconds(LocalTime.parse(time).toSecondOfDay());
  }

  void write(String file, String text) {
    try {
      Files.setLastModifiedTime(
          Files.writeString(world.lake.resolve(file), text), FileTime.from(world.clock.instant()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void writeRows(String file, long rows) {
    write(file, "id,amount\n" + "1,2\n".repeat((int) rows));
  }

  StoredContainer container(String name) {
    return world.catalog.containers().list(VisibleDatastores.ALL, null, name, ALL).items().get(0);
  }

  List<StoredCheck> activeChecks(String container) {
    return world
        .catalog
        .checks()
        .list(VisibleDatastores.ALL, container(container).id(), CheckStatus.ACTIVE, ALL)
        .items();
  }

  /** Each Active check as "name min..max". */
  List<String> limits(String container) {
    return activeChecks(container).stream()
        .map(
            check -> {
              Range limits = check.spec().rule().assertion().widestLimits();
              return check.spec().name() + " " + limits.min() + ".." + limits.max();
            })
        .toList();
  }

  /** A series' UTC days, newest first. */
  List<SummaryRows.DayView> days(String container, Series series) {
    long id = container(container).id();
    return world
        .catalog
        .database()
        .read(handle -> new SummaryRows(handle).list(id, series, Calendar.UTC_DAY, ALL))
        .items();
  }

  List<AnomalyView> anomalies() {
    return world
        .catalog
        .anomalies()
        .list(VisibleDatastores.ALL, new Anomalies.Filter(List.of(), null, null, null), ALL)
        .items();
  }

  void importCounts(String container, List<Long> countsFromDayOne) {
    String days =
        IntStream.range(0, countsFromDayOne.size())
            .mapToObj(
                i ->
                    "{'date': '%s', 'value': %d}"
                        .formatted(
                            LocalDate.ofInstant(at(i + 1, "00:00"), UTC), countsFromDayOne.get(i)))
            .collect(joining(", "));
    assertThat(
            world
                .operate(
                    "{'type': 'import', 'datastore': 'partner', 'container': '%s', 'days': [%s]}"
                        .formatted(container, days))
                .status())
        .isEqualTo("success");
  }
}
