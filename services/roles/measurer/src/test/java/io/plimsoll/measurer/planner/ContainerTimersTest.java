package io.plimsoll.measurer.planner;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.commands.ValidationCommand;
import io.plimsoll.core.commands.WorkType;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.ExpectedLoads;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.rules.ExpectedLoadRule;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.wire.messages.MeasureRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ContainerTimersTest extends PlannerFixture {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Map<String, Object> TRACKED = Map.of("volume_tracking", true);

  @Test
  void theCycleReadsAtMinuteThirtyOncePerUtcDay() {
    define(ORDERS, TRACKED, notEmpty());
    List<Instant> read = new ArrayList<>();

    for (int halfHours = 0; halfHours < 60; halfHours++) {
      driver.advance(Duration.ofMinutes(30));
      requests().forEach(request -> answer(request, 5));
      for (Measurement measurement : measurements()) {
        assertThat(measurement.checks()).isEmpty();
        read.add(measurement.reading().takenAt());
      }
    }

    assertThat(read)
        .map(Instant::toString)
        .containsExactly("2026-03-04T06:30:00Z", "2026-03-05T00:30:00Z");
  }

  @Test
  void aTickOfManyContainersIsFiredInBatchesThatFollowEachOtherAtOnce() {
    for (int table = 0; table < 600; table++) {
      define(new ContainerName("warehouse", "table_" + table), TRACKED);
    }
    driver.advance(HOUR);
    assertThat(requests()).hasSize(250);

    driver.advance(Duration.ofMillis(1));
    driver.advance(Duration.ofMillis(1));

    assertThat(requests()).hasSize(350);
  }

  @Test
  void nothingFiresWhileADatastoreIsNotConfiguredAndAllResumesWhenItIsBack() {
    define(
        ORDERS,
        Map.of("volume_tracking", true, "schedule", "15 * * * *"),
        notEmpty(),
        new ExpectedLoadRule(new ExpectedLoads("0 7 * * *", Duration.ofMinutes(30))));
    restartWith(Map.of());
    for (int hours = 0; hours < 30; hours++) {
      driver.advance(HOUR);
    }
    assertThat(requests()).isEmpty();
    assertThat(measurements()).isEmpty();

    restartWith(Map.of("warehouse", DatastoreKind.DATABASE));
    driver.advance(HOUR);
    for (List<MeasureRequest> asked = requests(); !asked.isEmpty(); asked = requests()) {
      asked.forEach(request -> answer(request, 5));
    }

    assertThat(measurements())
        .map(it -> it.scan().trigger())
        .contains(Trigger.SCHEDULE, Trigger.DEADLINE);
  }

  @Test
  void aCycleReadingIsGivenAMinuteBeforeItIsAskedForAgain() {
    define(ORDERS, TRACKED);
    driver.advance(HOUR);
    assertThat(requests()).hasSize(1);

    driver.advance(Duration.ofSeconds(59));
    assertThat(requests()).isEmpty();
    driver.advance(Duration.ofSeconds(1));
    assertThat(requests()).hasSize(1);
  }

  @Test
  void volumeAndFreshnessAreEachReadOnlyIfTheDayLacksThem() {
    define(
        ORDERS,
        Map.of("volume_tracking", true, "freshness_tracking", true, "freshness_column", "at"));
    send(load(ORDERS, "a", null));
    answer(request(), 5);

    driver.advance(HOUR);

    assertThat(request().readingRequest().series()).containsExactly(Series.STALENESS);
  }

  @Test
  void aFailedReadingRecordsNothingAndTheNextTickTriesAgain() {
    define(ORDERS, TRACKED);
    driver.advance(HOUR);
    fail(request());
    assertThat(measurements())
        .singleElement()
        .satisfies(it -> assertThat(it.reading().values()).isEmpty());

    driver.advance(HOUR);

    assertThat(request().readingRequest().series()).containsExactly(Series.ROW_COUNT);
  }

  @Test
  void ticksMissedInAPauseFireOnceAndNoneQueuesBehindAnUnfinishedOne() {
    define(ORDERS, Map.of("schedule", "*/5 * * * *"), notEmpty());
    driver.advance(Duration.ofHours(9));
    MeasureRequest slow = request();
    driver.advance(HOUR);
    driver.advance(HOUR);
    assertThat(requests()).containsOnly(slow);

    answer(slow, 5);

    assertThat(requests()).isEmpty();
    assertThat(measurements()).map(it -> it.scan().trigger()).containsExactly(Trigger.SCHEDULE);
    driver.advance(Duration.ofMinutes(5));
    assertThat(requests()).hasSize(1);
  }

  @Test
  void aScheduleAndALostRequestSurviveAClockThatWasAYearAhead() {
    define(ORDERS, Map.of("schedule", "15 * * * *"), notEmpty());
    driver.advance(Duration.ofDays(365));
    MeasureRequest lost = request();

    driver.advance(Duration.ofDays(-365));
    assertThat(request()).isEqualTo(lost);
    answer(lost, 5);
    driver.advance(HOUR);

    assertThat(request().id()).contains("2026-03-04T06:15:00Z");
  }

  @Test
  void aSmallStepBackFiresNothingAgain() {
    define(ORDERS, Map.of("schedule", "15 * * * *"), notEmpty());
    driver.advance(Duration.ofMinutes(15));
    answer(request(), 5);

    driver.advance(Duration.ofMinutes(-1));
    driver.advance(Duration.ofMinutes(2));

    assertThat(requests()).isEmpty();
  }

  @Test
  void aScheduleRunsInTheContainersZoneAndFollowsItsEdits() {
    define(ORDERS, Map.of("schedule", "15 7 * * *"), notEmpty());
    define(ORDERS, Map.of("schedule", "15 17 * * *", "time_zone", "Asia/Tokyo"), notEmpty());
    driver.advance(Duration.ofMinutes(134));
    assertThat(requests()).isEmpty();
    driver.advance(Duration.ofMinutes(1));
    answer(request(), 5);

    define(ORDERS, Map.of(), notEmpty());
    driver.advance(Duration.ofDays(2));

    assertThat(requests()).isEmpty();
  }

  @Test
  void noCycleReadsAnUntrackedPushedOrReportedContainer() {
    define(PUSHED, TRACKED);
    define(ORDERS, TRACKED);
    define(ORDERS, Map.of());
    define(
        new ContainerName("warehouse", "huge"),
        Map.of("volume_tracking", true, "count", "reported"));

    driver.advance(HOUR);

    assertThat(requests()).isEmpty();
    assertThat(measurements()).isEmpty();
  }

  @Test
  void threeFailuresInARowMakeAContainerInaccessibleUntilATrialRestoresIt() {
    define(ORDERS, TRACKED);
    for (String step : List.of("fail", "fail", "read", "fail", "fail")) {
      send(load(ORDERS, UUID.randomUUID().toString(), null));
      if (step.equals("fail")) {
        fail(request());
      } else {
        answer(request(), 5);
      }
    }
    assertThat(availability()).isEmpty();
    driver.advance(Duration.ofDays(1));
    fail(request());
    assertThat(availability()).containsExactly("It is gone.");
    driver.advance(HOUR);
    MeasureRequest retry = request();
    fail(retry);
    assertThat(retry.work()).isEqualTo(WorkType.VALIDATE);
    assertThat(requests()).as("The cycle skips it").isEmpty();

    send(trial("failing"));
    fail(request());
    assertThat(availability()).isEmpty();
    send(trial("working"));
    answer(request(), 5);

    assertThat(availability()).containsExactly("Available");
    driver.advance(HOUR);
    assertThat(requests()).hasSize(1);
  }

  private static ValidationCommand trial(String id) {
    return new ValidationCommand(
        new Scan(ORDERS, Trigger.SCAN, id, 1, 1L),
        ContainerSettings.DEFAULT,
        List.of(),
        ValidationCommand.Aim.RESTORE);
  }
}
