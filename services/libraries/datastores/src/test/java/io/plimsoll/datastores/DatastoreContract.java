package io.plimsoll.datastores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.testing.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules that every kind of datastore keeps. */
public abstract class DatastoreContract {
  protected static final QueryLimits LIMITS =
      new QueryLimits(2, Duration.ofMinutes(5), Duration.ofMinutes(5));

  protected final TestClock clock = new TestClock("2026-03-04T06:00:00.123456789Z");

  protected abstract Datastore open(QueryLimits limits);

  /** Creates or replaces a container, and returns the name by which it is read. */
  protected abstract String fill(String name, int rows) throws Exception;

  /** Creates a container that takes far longer to count than any test runs. */
  protected abstract String endless() throws Exception;

  /** A filter that takes far longer than any test runs. */
  protected String endlessFilter() throws Exception {
    return "(SELECT count(*) FROM %s) > 0".formatted(endless());
  }

  protected boolean holdsTableName(String name) {
    return true;
  }

  /** Whether the engine is at work on the endless container. */
  protected abstract boolean isBusy() throws Exception;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 5000})
  void aCountIsExactAndTimedToTheMillisecond(int rows) throws Exception {
    String container = fill("orders", rows);
    try (Datastore datastore = open(LIMITS)) {
      assertThat(read(datastore, container).withoutDetail())
          .isEqualTo(
              Reading.of(
                  Instant.parse("2026-03-04T06:00:00.123Z"),
                  List.of(MeasuredValue.rowCount(rows, io.plimsoll.core.scans.ValueSource.EXACT))));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select",
        "it's",
        "say \"hi\"",
        "why?",
        "a; drop table b; --",
        "größe 城市",
        "a*",
        "[a]",
        "{fn now()}",
        "100%s",
        "$1",
        "back\\slash",
        " padded "
      })
  void aNameIsOnlyEverText(String name) throws Exception {
    fill("whyx", 1);
    try (Datastore datastore = open(LIMITS)) {
      if (holdsTableName(name)) {
        fill("a", 1);
        assertRows(datastore, fill(name, 3), 3);
      } else {
        assertFails(datastore, name, "There is no");
      }
    }
  }

  @Test
  void eachReadingCountsAfresh() throws Exception {
    try (Datastore datastore = open(LIMITS)) {
      assertRows(datastore, fill("orders", 2), 2);
      assertRows(datastore, fill("orders", 7), 7);
    }
  }

  @ParameterizedTest
  @CsvSource({"nothing.csv, There is no", "'', must not be empty", "'a\tb', control characters"})
  void aNameThatMeansNothingIsAFailedReading(String container, String reason) {
    try (Datastore datastore = open(LIMITS)) {
      assertFails(datastore, container, reason);
    }
  }

  @Test
  void withNoSeriesAReadingOnlyProvesThatTheContainerIsReadable() throws Exception {
    String container = fill("orders", 0);
    try (Datastore datastore = open(LIMITS)) {
      Reading reading =
          datastore.read(
              ReadTarget.named(container), ReadingRequest.of(Set.of()), new Cancellation());

      assertThat(reading.error()).isNull();
      assertThat(reading.values()).isEmpty();
      assertThat(
              datastore
                  .read(
                      ReadTarget.named("nothing.csv"),
                      ReadingRequest.of(Set.of()),
                      new Cancellation())
                  .error())
          .isNotNull();
    }
  }

  @Test
  void moreReadersThanConnectionsTakeTurns() throws Exception {
    String container = fill("orders", 4);
    try (Datastore datastore = open(LIMITS)) {
      Stream.generate(() -> readInBackground(datastore, container))
          .limit(20)
          .toList()
          .forEach(reading -> assertRows(reading.join(), 4));
    }
  }

  @Test
  void aQueryThatRunsOutOfTimeIsStoppedAndFreesItsConnection() throws Exception {
    String endless = endless();
    String small = fill("orders", 2);
    try (Datastore datastore =
        open(new QueryLimits(1, Duration.ofSeconds(1), Duration.ofDays(1)))) {
      assertThat(read(datastore, endless).failure()).get().asString().contains("query-timeout");
      await().untilAsserted(() -> assertRows(datastore, small, 2));
      await().until(() -> !isBusy());
    }
  }

  @Test
  void aCheckThatRunsOutOfTimeErrsAlone() throws Exception {
    Series slow = Series.ROW_COUNT.where(endlessFilter());
    Series quick = Series.ROW_COUNT.where("1 = 1");
    String container = fill("orders", 2);
    try (Datastore datastore =
        open(new QueryLimits(1, Duration.ofSeconds(2), Duration.ofDays(1)))) {
      Reading reading =
          datastore.read(
              ReadTarget.named(container),
              ReadingRequest.of(
                  List.of(
                      slow, quick, Series.ROW_COUNT, Series.ROW_COUNT.where("1 IN (SELECT 1)"))),
              new Cancellation());

      assertRows(reading, 2);
      assertThat(reading.values()).map(it -> it.value().exactly()).containsExactly("2", "2", "2");
      assertThat(reading.gaps()).map(Gap::series).containsExactly(slow);
      assertThat(reading.firstError()).get().asString().contains("query-timeout");
      await().until(() -> !isBusy());
    }
  }

  @Test
  void closingEndsARunningQuery() throws Exception {
    Datastore datastore = open(LIMITS);
    String endless = endless();
    CompletableFuture<Reading> reading = readInBackground(datastore, endless);
    await().atMost(Duration.ofMinutes(1)).until(this::isBusy);

    datastore.close();

    await().until(() -> reading.isDone() && !isBusy());
    assertThat(reading.join().error()).contains("stopping");
    assertFails(datastore, endless, "stopping");
  }

  @Test
  void cancellingEndsARunningQueryAndOneThatWaitsButNoOther() throws Exception {
    ReadTarget endless = ReadTarget.named(endless());
    String small = fill("orders", 2);
    try (Datastore datastore = open(new QueryLimits(1, Duration.ofDays(1), Duration.ofDays(1)))) {
      Cancellation running = new Cancellation();
      CompletableFuture<Reading> first = readInBackground(datastore, endless, running);
      await().atMost(Duration.ofMinutes(1)).until(this::isBusy);
      Cancellation waiting = new Cancellation();
      CompletableFuture<Reading> second = readInBackground(datastore, endless, waiting);

      waiting.cancel();
      await().until(second::isDone);
      assertThat(isBusy()).isTrue();
      running.cancel();
      await().until(() -> first.isDone() && !isBusy());

      assertThat(List.of(first.join().error(), second.join().error()))
          .containsOnly("The reading was cancelled.");
      assertRows(datastore, small, 2);
    }
  }

  @Test
  void aCancelledSyncOrProfileGoesNoFurther() throws Exception {
    ReadTarget target = ReadTarget.named(fill("a", 1));
    fill("b", 1);
    Cancellation cancellation = new Cancellation();
    List<ContainerDescription> found = new ArrayList<>();
    Datastore.Listener listener =
        (container, total) -> {
          found.add(container);
          cancellation.cancel();
        };
    try (Datastore datastore = open(LIMITS)) {
      assertThat(datastore.discover(listener, cancellation)).contains("The reading was cancelled.");
      assertThat(found).hasSize(1);
      assertThat(datastore.profile(target, cancellation).description()).isNull();
    }
  }

  public static void assertRows(Datastore datastore, String container, long rows) {
    assertRows(read(datastore, container), rows);
  }

  public static void assertFails(Datastore datastore, String container, String... reasons) {
    Reading reading = read(datastore, container);
    assertThat(reading.values()).isEmpty();
    assertThat(reading.error()).contains(reasons).doesNotContain("secret");
  }

  private static void assertRows(Reading reading, long rows) {
    assertThat(reading.error()).isNull();
    assertThat(reading.valueOf(Series.ROW_COUNT).orElseThrow().decimal().longValueExact())
        .isEqualTo(rows);
  }

  private static Reading read(Datastore datastore, String container) {
    return datastore.read(
        ReadTarget.named(container),
        ReadingRequest.of(Set.of(Series.ROW_COUNT)),
        new Cancellation());
  }

  private static CompletableFuture<Reading> readInBackground(
      Datastore datastore, String container) {
    return readInBackground(datastore, ReadTarget.named(container), new Cancellation());
  }

  private static CompletableFuture<Reading> readInBackground(
      Datastore datastore, ReadTarget target, Cancellation cancellation) {
    return CompletableFuture.supplyAsync(
        () -> datastore.read(target, ReadingRequest.of(Set.of(Series.ROW_COUNT)), cancellation),
        task -> new Thread(task).start());
  }
}
