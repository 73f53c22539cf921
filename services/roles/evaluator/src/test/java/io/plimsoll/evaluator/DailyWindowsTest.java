package io.plimsoll.evaluator;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.wire.messages.DeadLetterRecord;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DailyWindowsTest extends EvaluatorFixture {
  private final Map<String, byte[]> compacted = new TreeMap<>();

  @Test
  void aDayHoldsItsSumItsCountAndItsLastByReadingTime() {
    load("late", 1, at(1, 9), 100);
    load("early", 1, at(1, 3), 10);

    assertThat(days(ORDERS)).containsExactly("1: 110/2 last 100");
  }

  @Test
  void theSameOrALowerAttemptChangesNothingAndGetsNoSecondVerdict() {
    load("a", 2, at(1, 1), 100);
    load("a", 2, at(1, 2), 7);
    load("a", 1, at(1, 3), 8);

    assertThat(days(ORDERS)).containsExactly("1: 100/1 last 100");
    assertThat(driver.read(TOPICS.results())).hasSize(1);
  }

  @Test
  void aRerunReplacesItsEarlierReadingWhereverThatLies() {
    load("a", 1, at(1, 1), 1);
    load("b", 1, at(1, 2), 20);
    load("c", 1, at(1, 3), 300);

    load("c", 2, at(2, 1), 4000);
    assertThat(days(ORDERS)).containsExactly("1: 21/2 last 20", "2: 4000/1 last 4000");
    load("a", 2, at(1, 0), 5);
    assertThat(days(ORDERS)).containsExactly("1: 25/2 last 20", "2: 4000/1 last 4000");
  }

  @Test
  void aRerunThatCannotMeasureKeepsTheEarlierCountUntilOneCan() {
    load("a", 1, at(1, 1), 100);

    send(new Scan(ORDERS, Trigger.LOAD, "a", 2, null), Reading.failed(at(2, 1), "Gone."));
    send(
        new Scan(ORDERS, Trigger.LOAD, "a", 3, null),
        Reading.of(at(3, 1), List.of()).with(Gap.error(Series.ROW_COUNT, "It timed out.")));
    assertThat(days(ORDERS)).containsExactly("1: 100/1 last 100");

    load("a", 4, at(4, 1), 120);
    assertThat(days(ORDERS)).containsExactly("4: 120/1 last 120");
  }

  @Test
  void theManySamplesOfADroppedDayGoAFewAtATime() {
    IntStream.range(0, 100).forEach(it -> load("load-" + it, 1, at(1, 0).plusSeconds(it), it));
    IntStream.rangeClosed(2, 6).forEach(day -> load("day-" + day, 1, at(day, 1), day));
    assertThat(driver.storedKeys().get("earlier-samples")).hasSizeBetween(1, 2 * 98);

    driver.runPunctuations();

    assertThat(driver.storedKeys())
        .extractingByKeys("earlier-samples", "dropped-days")
        .containsOnly(List.of());
  }

  @Test
  void aSeriesKeepsItsNewestDaysThatHoldData() {
    for (int day : List.of(2, 4, 6, 8, 10, 12, 1, 5)) {
      load("day-" + day, 1, at(day, 1), day);
    }

    assertThat(days(ORDERS))
        .map(day -> day.substring(0, day.indexOf(':')))
        .containsExactly("5", "6", "8", "10", "12");
  }

  @Test
  void oneContainersFarFutureChangesNothingForAnother() {
    measure(
        new Scan(new ContainerName("partner", "orders2"), Trigger.LOAD, "x", 1, null),
        Instant.parse("2062-01-01T00:00:00Z"),
        1);
    load("a", 1, at(1, 1), 100);

    assertThat(days(ORDERS)).containsExactly("1: 100/1 last 100");
  }

  @Test
  void theCyclesCountIsLeftOutOfADayThatHasALoadsInEitherOrder() {
    measure(scan(Trigger.CYCLE, "1"), at(1, 0), 100);
    measure(scan(Trigger.SCAN, "1"), at(1, 1), 110);
    assertThat(days(ORDERS)).containsExactly("1: 210/2 last 110");
    load("a", 1, at(1, 6), 150);
    load("b", 1, at(2, 0), 200);
    measure(scan(Trigger.CYCLE, "2"), at(2, 1), 999);

    assertThat(days(ORDERS)).containsExactly("1: 260/2 last 150", "2: 200/1 last 200");
  }

  @Test
  void importsCyclesAndProfilesRecordWithoutAVerdict() {
    measure(scan(Trigger.IMPORT, "2026-03-01"), at(1, 0), 100);
    measure(scan(Trigger.CYCLE, "tick"), at(2, 0), 200);
    measure(scan(Trigger.PROFILE, "p"), at(3, 0), 300);
    driver.advance(Duration.ofDays(100));
    measure(scan(Trigger.IMPORT, "2026-03-01"), at(1, 0), 101);

    assertThat(days(ORDERS))
        .containsExactly("1: 101/1 last 101", "2: 200/1 last 200", "3: 300/1 last 300");
    assertThat(driver.read(TOPICS.results())).isEmpty();
  }

  @Test
  void aLoadIsRememberedForAsLongAsTheSettingSays() {
    load("a", 1, at(1, 1), 100);
    driver.advance(Duration.ofDays(13));
    load("a", 1, at(2, 1), 100);
    assertThat(days(ORDERS)).hasSize(1);

    driver.advance(Duration.ofDays(2));
    load("a", 1, at(2, 1), 100);
    assertThat(days(ORDERS)).hasSize(2);
  }

  @Test
  void anUndecodableRecordIsADeadLetterAndTheNextIsHandled() {
    driver.send(TOPICS.measurements().name(), "partner/orders", new byte[] {1, 2, 3});
    load("a", 1, at(1, 1), 100);

    assertThat(driver.read(TOPICS.deadLetters()))
        .singleElement()
        .extracting(DeadLetterRecord::value)
        .isEqualTo(ByteBuffer.wrap(new byte[] {1, 2, 3}));
    assertThat(days(ORDERS)).hasSize(1);
  }

  private static Scan scan(Trigger trigger, String id) {
    return new Scan(ORDERS, trigger, id, 1, null);
  }

  /** The UTC days as a reader of the compacted topic ends up with them. */
  private List<String> days(ContainerName container) {
    driver
        .readRaw(TOPICS.dailySummaries().name())
        .forEach(record -> compacted.compute(record.key, (key, old) -> record.value));
    return compacted.values().stream()
        .map(TOPICS.dailySummaries()::decode)
        .filter(
            day -> day.container().equals(container) && day.day().calendar() == Calendar.UTC_DAY)
        .map(
            day ->
                "%d: %s/%d last %s"
                    .formatted(
                        day.day().date().getDayOfMonth(), day.sum(), day.count(), day.last()))
        .toList();
  }
}
