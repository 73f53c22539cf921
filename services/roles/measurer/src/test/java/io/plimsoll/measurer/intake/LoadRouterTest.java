package io.plimsoll.measurer.intake;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.commands.Load;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.containers.NameLookup;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TopologyDriver;
import io.plimsoll.wire.messages.CommandEnvelope;
import io.plimsoll.wire.messages.DatastorePatterns;
import io.plimsoll.wire.messages.MeasureRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Intake alone: no catalog runs, and the test answers in the datastore's place. */
class LoadRouterTest {
  private final TestClock clock = new TestClock("2026-03-04T06:00:00Z");
  private TopologyDriver driver;
  @TempDir Path state;

  @BeforeEach
  void start() {
    driver = newIntake("intake");
    driver.send(
        TOPICS.monitors(), Monitor.unregistered(new ContainerName("warehouse", "public.orders")));
  }

  @AfterEach
  void stop() {
    driver.close();
  }

  @Test
  void onlyTheLoadsOfAnUnknownSpellingWaitForTheDatastoreAndInOrderAcrossARestart() {
    load("warehouse/orders", "a");
    load("warehouse/public.orders", "b");
    load("warehouse/orders", "c");
    assertThat(routed()).containsExactly("public.orders b");

    try (TopologyDriver crashed = driver) {
      driver = newIntake("restarted");
      driver.restoreFrom(crashed);
    }
    driver.advance(Duration.ofSeconds(10));
    answer(Map.of("orders", "public.orders", "public.orders", "public.orders"), false);

    assertThat(routed()).containsExactly("public.orders a", "public.orders c");
  }

  @Test
  void aLoadWhoseLookupFailsWaitsAndIsAskedAboutAgain() {
    load("warehouse/orders", "a");

    answer(Map.of(), true);
    assertThat(routed()).isEmpty();
    driver.advance(Duration.ofSeconds(10));
    answer(Map.of("orders", "sales.orders", "public.orders", "public.orders"), false);

    assertThat(routed()).containsExactly("sales.orders a");
  }

  @Test
  void anOutageHoldsUpANewNameOnlyIfAPatternMayCoverIt() {
    load("warehouse/shop.public.items", "a");
    answer(Map.of(), true);
    driver.send(TOPICS.patterns(), new DatastorePatterns("warehouse", List.of("warehouse/x.*")));
    load("warehouse/stock", "b");
    answer(Map.of(), true);

    assertThat(routed()).containsExactly("shop.public.items a");
  }

  @Test
  void aLoadThatIsNeverAnsweredForKeepsItsOwnName() {
    load("warehouse/orders", "a");

    driver.advance(Duration.ofDays(1));
    driver.advance(Duration.ofSeconds(5));

    assertThat(routed()).containsExactly("orders a");
  }

  @Test
  void onlyANewContainerThatAPatternCoversWaitsForTheCatalog() {
    Monitor known = Monitor.unregistered(new ContainerName("partner", "feed_old"));
    Monitor adopted = Monitor.unregistered(new ContainerName("partner", "feed_new"));
    driver.send(TOPICS.patterns(), new DatastorePatterns("partner", List.of("partner/feed_*")));
    driver.send(TOPICS.monitors(), known);

    load("partner/feed_new", "a");
    load("partner/feed_old", "b");
    load("partner/other", "c");
    driver.advance(Duration.ofHours(1));
    assertThat(routed()).containsExactly("feed_old b", "other c");

    driver.send(TOPICS.monitors(), adopted);
    assertThat(driver.read(TOPICS.commands()))
        .map(CommandEnvelope::monitor)
        .containsExactly(adopted);
  }

  @Test
  void theLoadOfADatedFileGoesToItsFeedUnlessTheFileIsAContainer() {
    driver.send(
        TOPICS.monitors(), Monitor.unregistered(new ContainerName("lake", "feed_2026-03-01.csv")));

    load("lake/feed_2026-03-01.csv", "a");
    load("lake/./feed_2026-03-02.csv", "b");
    load("lake/2026-03-02/part-0.parquet", "c");
    load("lake/orders/day=2026-03-02", "d");
    load("partner/feed_2026-03-02.csv", "e");

    assertThat(routed())
        .containsExactly(
            "feed_2026-03-01.csv a",
            "feed_????-??-??.csv b",
            "????-??-?? c",
            "orders/day=2026-03-02 d",
            "feed_2026-03-02.csv e");
  }

  @Test
  void noLoadWaitsForMoreThanADay() {
    driver.send(TOPICS.patterns(), new DatastorePatterns("partner", List.of("partner/*")));
    load("partner/feed", "a");

    driver.advance(Duration.ofDays(1));

    assertThat(routed()).containsExactly("feed a");
  }

  private TopologyDriver newIntake(String name) {
    return TopologyDriver.inMemory(
        name,
        LoadIntake.serviceTopology(
            TOPICS,
            DatasetMapTest.SETTINGS.known(),
            new DatasetMap(DatasetMapTest.SETTINGS),
            clock),
        clock,
        state);
  }

  private void load(String container, String id) {
    Scan scan = new Scan(ContainerName.parse("container", container), Trigger.LOAD, id, 1, null);
    driver.send(
        TOPICS.unroutedLoads(),
        new CommandEnvelope(new Load(scan, clock.instant(), null, null, null, false), null));
  }

  private void answer(Map<String, String> tables, boolean failed) {
    List<MeasureRequest> requests = driver.read(TOPICS.measureRequests());
    assertThat(requests).hasSize(1);
    driver.send(
        TOPICS.nameLookups(), new NameLookup("warehouse", requests.get(0).names(), tables, failed));
  }

  private List<String> routed() {
    return driver.read(TOPICS.commands()).stream()
        .map(it -> it.command().container().name() + " " + it.command().scan().id())
        .toList();
  }
}
