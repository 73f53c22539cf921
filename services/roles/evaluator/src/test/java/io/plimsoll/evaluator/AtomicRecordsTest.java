package io.plimsoll.evaluator;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.runtime.streams.ServiceTopology;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TopologyDriver;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.notifications.ContainerLabels;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every topology promises of one record, shown on a service that does nothing else. */
class AtomicRecordsTest {
  private static final StoreDefinition<Long> SEEN = new StoreDefinition<>("seen", Codec.LONG);
  private static final StoreDefinition<Long> LARGE =
      new StoreDefinition<>("large", new Codec<>(size -> new byte[size.intValue()], it -> 0L));

  private final TestClock clock = new TestClock("2026-03-20T00:00:00Z");
  @TempDir Path state;

  @Test
  void aHandlerThatFailsLeavesNoWriteAndNoOutputButItsDeadLetter() {
    try (TopologyDriver driver =
        running(
            (task, monitor) -> {
              task.store(SEEN).delete("orders");
              task.store(SEEN).put(monitor.container().name(), 1L);
              task.publish(TOPICS.labels(), labelsOf(monitor));
              if (monitor.container().name().equals("broken")) {
                throw new InvalidInputException("", "It cannot be handled");
              }
            })) {
      driver.send(TOPICS.monitors(), monitor("orders"));
      driver.send(TOPICS.monitors(), monitor("broken"));

      assertThat(driver.storedKeys().get("seen")).containsExactly("orders");
      assertThat(driver.read(TOPICS.labels())).containsExactly(labelsOf(monitor("orders")));
      assertThat(driver.read(TOPICS.deadLetters())).hasSize(1);
    }
  }

  @Test
  void anEntryThatTheChangelogWouldRefuseFailsItsRecordAndNotTheTask() {
    try (TopologyDriver driver =
        running((task, monitor) -> task.store(LARGE).put("key", 2_000_000L))) {
      driver.send(TOPICS.monitors(), monitor("orders"));

      assertThat(driver.storedKeys().get("large")).isEmpty();
      assertThat(driver.read(TOPICS.deadLetters()).get(0).reason()).contains("over 1 MB");
    }
  }

  private TopologyDriver running(BiConsumer<TaskContext, Monitor> handler) {
    return new TopologyDriver(
        "service",
        new ServiceTopology<TaskContext>(TOPICS, clock, task -> task)
            .reads(TOPICS.monitors(), handler)
            .keeps(SEEN, LARGE)
            .writes(TOPICS.labels()),
        clock,
        state);
  }

  private static Monitor monitor(String name) {
    return Monitor.unregistered(new ContainerName("lake", name));
  }

  private static ContainerLabels labelsOf(Monitor monitor) {
    return new ContainerLabels(monitor.container(), 1, Map.of());
  }
}
