package io.plimsoll.simulation;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.core.containers.Credentials;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Durations;
import io.plimsoll.runtime.settings.Retention;
import io.plimsoll.testing.TestClock;
import io.plimsoll.wire.topics.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the manual's table of retention to what exists. */
class RetentionTest {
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
