package io.plimsoll.evaluator;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Category;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.runtime.settings.Retention;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TopologyDriver;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The evaluator's topology, keeping five days of history. */
abstract class EvaluatorFixture {
  static final ContainerName ORDERS = new ContainerName("partner", "orders");
  static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

  final TestClock clock = new TestClock("2026-03-20T00:00:00Z");
  List<Check> checks = List.of();
  Revision revision = new Revision(1);
  TopologyDriver driver;

  @BeforeEach
  void start(@TempDir Path state) {
    driver =
        new TopologyDriver(
            "evaluator",
            Evaluator.serviceTopology(
                TOPICS,
                new Retention(5, Duration.ofDays(14), Duration.ofDays(30)),
                Duration.ofMinutes(2),
                clock),
            clock,
            state);
  }

  @AfterEach
  void stop() {
    driver.close();
  }

  static Check check(long id, Assertion assertion) {
    return new Check(
        new CheckReference(id, new Revision(1), "check-" + id, "volumetric"),
        Category.METADATA,
        true,
        List.of("sales"),
        12L,
        assertion,
        null);
  }

  static Instant at(int day, int hour) {
    return START.plus(Duration.ofDays(day - 1L)).plus(Duration.ofHours(hour));
  }

  void load(String id, long attempt, Instant time, long rows) {
    measure(new Scan(ORDERS, Trigger.LOAD, id, attempt, null), time, rows);
  }

  void measure(Scan scan, Instant time, long rows) {
    send(scan, Reading.of(time, List.of(MeasuredValue.rowCount(rows, ValueSource.REPORTED))));
  }

  void send(Scan scan, Reading reading) {
    driver.send(
        TOPICS.measurements(),
        new Measurement(
            scan,
            LocalDate.ofInstant(reading.takenAt(), UTC),
            reading,
            true,
            null,
            revision,
            checks,
            BusinessCalendar.PLAIN));
  }
}
