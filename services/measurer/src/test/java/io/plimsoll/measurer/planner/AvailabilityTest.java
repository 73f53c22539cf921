package io.plimsoll.measurer.planner;

import static io.plimsoll.testing.Driver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Command;
import io.plimsoll.core.scans.Errand;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.Trial;
import io.plimsoll.wire.messages.MeasureRequest;
import io.plimsoll.wire.messages.Reply;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvailabilityTest extends PlannerFixture {
  @ParameterizedTest(name = "{0}: restored {1}")
  @CsvSource({"answered, true", "aborted, false", "timed out, false"})
  void aReadingThatIsAbortedOrTimesOutRestoresNoInaccessibleContainer(
      String end, boolean restored) {
    for (String id : List.of("a", "b", "c")) {
      send(load(ORDERS, id, null));
      fail(request());
    }
    Scan scan = new Scan(ORDERS, Trigger.SCAN, "sync", 1, 1L);
    send(new Trial(scan, ContainerSettings.DEFAULT, List.of(), Trial.Aim.RESTORE));
    MeasureRequest trial = request();

    if (end.equals("aborted")) {
      send(new Errand(Command.Kind.ABORT, scan));
    } else if (end.equals("timed out")) {
      driver.advance(Duration.ofDays(1));
    }
    answer(trial, 5);

    assertThat(driver.read(TOPICS.replies()))
        .filteredOn(Reply.Availability.class::isInstance)
        .last()
        .satisfies(
            it -> assertThat(((Reply.Availability) it).reason() == null).isEqualTo(restored));
  }
}
