package io.plimsoll.notifier;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.wire.messages.LineageEdges;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class LineageGraphTest extends NotifierFixture {
  @Test
  void itForgetsTheEdgesOfAJobThatNoLongerRuns() {
    for (String job : List.of("retired", "running")) {
      LineageEdges edges =
          new LineageEdges(
              new ContainerName("shop", "sales"),
              job,
              List.of(new ContainerName("shop", "orders")),
              clock.instant());
      driver.send(TOPICS.lineageEdges(), edges);
      driver.advance(Duration.ofDays(50));
    }

    assertThat(driver.storedKeys().get("shelves"))
        .filteredOn(key -> key.contains("shop/"))
        .hasSize(2)
        .allMatch(key -> key.endsWith("running"));
  }
}
