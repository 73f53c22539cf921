package io.plimsoll.inference;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TopologyDriver;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The real topology of inference, with nothing on the other side of its topics. */
abstract class InferenceFixture {
  static final ContainerName ORDERS = new ContainerName("shop", "orders");
  static final ContainerName VISITS = new ContainerName("shop", "visits");

  @AutoClose TopologyDriver driver;

  private final TestClock clock = new TestClock("2026-06-01T00:00:00Z");
  @TempDir private Path folder;
  private int started;

  @BeforeEach
  void start() {
    driver =
        TopologyDriver.inMemory(
            "inference" + started++, Inference.serviceTopology(TOPICS, clock), clock, folder);
  }

  @AfterEach
  void nothingWasADeadLetter() {
    assertThat(driver.read(TOPICS.deadLetters())).isEmpty();
  }

  void restart() {
    try (TopologyDriver crashed = driver) {
      start();
      driver.restoreFrom(crashed);
    }
  }

  List<String> keysOf(StoreDefinition<?> store) {
    return driver.storedKeys().get(store.name());
  }

  static LocalDate date(int day) {
    return LocalDate.parse("2026-01-05").plusDays(day);
  }

  /** A table that grows by about a thousand rows a day. */
  static long rowsOn(int day) {
    return 50_000 + 1_000L * day + 37L * day * day % 90;
  }
}
