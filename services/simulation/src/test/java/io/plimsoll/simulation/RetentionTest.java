package io.plimsoll.simulation;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Durations;
import io.plimsoll.runtime.settings.Retention;
import io.plimsoll.runtime.streams.ServiceTopology;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TopologyDriver;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.messages.Canary.Stage;
import io.plimsoll.wire.messages.LineageEdges;
import io.plimsoll.wire.topics.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the manual's table of retention to what exists, and tries the sweep of the stores. */
class RetentionTest {
  private static final StoreDefinition<Long> TIMES = new StoreDefinition<>("times", Codec.LONG);

  private final TestClock clock = new TestClock("2026-03-04T06:00:00Z");
  @TempDir private Path folder;

  @Test
  void theManualStatesTheRetentionThatEachTopicIsCreatedWith() throws IOException {
    Map<String, String> stated = stated("Topic");

    assertThat(TOPICS.all()).map(RetentionTest::nameOf).hasSameElementsAs(stated.keySet());
    for (Topic<?> topic : TOPICS.all()) {
      String millis = topic.brokerSettings().get("retention.ms");
      String kept = stated.get(nameOf(topic));
      if (millis == null) {
        assertThat(kept).as(topic.name()).startsWith("The latest");
        assertThat(topic.brokerSettings()).containsEntry("cleanup.policy", "compact");
      } else {
        assertThat(Durations.parse(new DocumentValue("", kept)))
            .as(topic.name())
            .hasMillis(Long.parseLong(millis));
        assertThat(topic.brokerSettings().get("cleanup.policy")).endsWith("delete");
      }
    }
  }

  @Test
  void theManualStatesTheRetentionOfEachTable() throws IOException {
    try (Database database =
        Database.open(new Credentials("jdbc:sqlite:" + folder.resolve("catalog.db"), null, null))) {
      List<String> tables =
          database.read(
              handle ->
                  handle
                      .select(
                          "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
                      .mapTo(String.class)
                      .list());

      assertThat(tables).hasSameElementsAs(stated("Table").keySet());
    }
  }

  @Test
  void theManualStatesTheRetentionOfEachStore() throws IOException {
    List<String> stores = new ArrayList<>();
    Topologies.inMemory(clock, folder)
        .forEach(
            (stage, service) -> {
              service.storedKeys().keySet().forEach(it -> stores.add(stage.label() + "-" + it));
              service.close();
            });

    assertThat(stores).hasSameElementsAs(stated("Store").keySet());
  }

  @Test
  void aLoadIsRememberedForLongerThanAnyTopicCanDeliverItAgain() {
    assertThat(
            List.of(TOPICS.loads(), TOPICS.openLineage(), TOPICS.commands(), TOPICS.measurements()))
        .allSatisfy(
            topic ->
                assertThat(topic.retention().plus(Topic.SEGMENT))
                    .isLessThan(Duration.ofDays(Retention.LEAST_VERDICT_DAYS)));
  }

  @Test
  void theNotifierForgetsTheEdgesOfAJobThatNoLongerRuns() {
    Map<Stage, TopologyDriver> services = Topologies.inMemory(clock, folder);
    TopologyDriver notifier = services.get(Stage.NOTIFIER);
    for (String job : List.of("retired", "running")) {
      LineageEdges edges =
          new LineageEdges(
              new ContainerName("shop", "sales"),
              job,
              List.of(new ContainerName("shop", "orders")),
              clock.instant());
      notifier.send(TOPICS.lineageEdges(), edges);
      notifier.advance(Duration.ofDays(50));
    }

    assertThat(notifier.storedKeys().get("shelves"))
        .filteredOn(key -> key.contains("shop/"))
        .hasSize(2)
        .allMatch(key -> key.endsWith("running"));
    services.values().forEach(TopologyDriver::close);
  }

  @Test
  void aSweepSpeedsUpWhileItFindsMuchToDelete() {
    try (TopologyDriver driver = sweeping(store -> fill(store, "expired", 15_000, 0))) {
      driver.runPunctuations();

      assertThat(driver.storedKeys().get("times")).isEmpty();
    }
  }

  @Test
  void aNewTaskSweepsWhereTheStoreGrowsHoweverMuchLiesBeforeThat() {
    Consumer<TypedStore<Long>> filling =
        store -> {
          fill(store, "a", 30_000, 1);
          store.put("z1", 1L);
          store.put("z2", 0L);
          store.put("z1", 1L);
        };
    try (TopologyDriver driver = sweeping(filling)) {
      driver.runPunctuations();

      assertThat(driver.storedKeys().get("times")).hasSize(30_001).endsWith("z1");
    }
  }

  /** A topology whose store is filled at its first punctuation, and in which zero has expired. */
  private TopologyDriver sweeping(Consumer<TypedStore<Long>> filling) {
    ServiceTopology<TypedStore<Long>> serviceTopology =
        new ServiceTopology<>(TOPICS, clock, task -> task.store(TIMES))
            .reads(TOPICS.canaries(), (store, canary) -> {})
            .keeps(TIMES)
            .every(Duration.ofSeconds(10), filling.andThen(store -> store.sweep(it -> it == 0)));
    return TopologyDriver.inMemory("sweeper", serviceTopology, clock, folder);
  }

  private static void fill(TypedStore<Long> store, String prefix, int count, long value) {
    IntStream.range(0, count).forEach(it -> store.put(prefix + Keys.ordered(it), value));
  }

  private static String nameOf(Topic<?> topic) {
    return topic.name().substring("plimsoll.".length());
  }

  private static Map<String, String> stated(String kind) throws IOException {
    Map<String, String> kept = new TreeMap<>();
    Pattern.compile("(?m)^\\| " + kind + " \\| (.+) \\| (.+) \\|$")
        .matcher(Files.readString(Path.of("../../docs/operations/retention.md")))
        .results()
        .forEach(
            row ->
                Stream.of(row.group(1).replace("`", "").split(", ", -1))
                    .forEach(name -> kept.put(name, row.group(2))));
    return kept;
  }
}
