package io.plimsoll.simulation;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.datastores.DatastoreFolders;
import io.plimsoll.measurer.messages.MeasureResponse;
import io.plimsoll.measurer.workers.WorkerPool;
import io.plimsoll.testing.TestClock;
import io.plimsoll.testing.TopologyDriver;
import io.plimsoll.wire.messages.Canary;
import io.plimsoll.wire.messages.Canary.Stage;
import io.plimsoll.wire.messages.MeasureRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One canary's way through the real topologies and workers. */
class CanaryTest {
  private final TestClock clock = new TestClock("2026-03-04T06:00:00Z");
  private final Canary sent = Canary.round(3, clock.instant()).get(2);
  private Map<Stage, TopologyDriver> services;
  private WorkerPool workers;

  @BeforeEach
  void start(@TempDir Path folder) {
    services = Topologies.inMemory(clock, folder);
    workers = new WorkerPool(Map.of(), new DatastoreFolders(folder, folder, folder), null, clock);
  }

  @AfterEach
  void stop() {
    services.values().forEach(TopologyDriver::close);
  }

  @Test
  void itPassesEachStageOnceAndLeavesNothingOnAnotherTopicOrInAStore() {
    assertThat(journeyWithout(Set.of()))
        .containsExactlyElementsOf(
            Stream.of(Stage.values())
                .map(it -> new Canary(sent.key(), it, sent.sentAt()))
                .toList());

    for (TopologyDriver service : services.values()) {
      assertThat(TOPICS.all()).flatMap(topic -> service.readRaw(topic.name())).isEmpty();
      assertThat(service.storedKeys().values()).flatMap(keys -> keys).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CATALOG")
  void oneStuckStageStopsIt(Stage stuck) {
    assertThat(journeyWithout(Set.of(stuck)))
        .map(Canary::passed)
        .containsExactlyElementsOf(Stream.of(Stage.values()).takeWhile(it -> it != stuck).toList());
  }

  private List<Canary> journeyWithout(Set<Stage> stuck) {
    List<Canary> written = new ArrayList<>(List.of(sent));
    for (int next = 0; next < written.size(); next++) {
      for (Stage stage : services.keySet()) {
        TopologyDriver service = services.get(stage);
        if (!stuck.contains(stage)) {
          service.send(TOPICS.canaries(), written.get(next));
        }
        for (MeasureRequest request : service.read(TOPICS.measureRequests())) {
          if (!stuck.contains(Stage.WORKERS)) {
            workers.submit(
                request, response -> service.send(MeasureResponse.topicOf(TOPICS), response));
          }
        }
        written.addAll(service.read(TOPICS.canaries()));
      }
    }
    return written;
  }
}
