package io.plimsoll.acceptance.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The benchmarks' workload: containers that gain a day with each load, and fail one load in ten.
 */
final class PushedLoads {
  private static final int CONTAINERS = 20;

  private final List<ContainerApi> containers;
  private int sent;

  PushedLoads(Api api) {
    containers = Stream.generate(api::pushContainer).limit(CONTAINERS).toList();
    for (ContainerApi container : containers) {
      container.addCheck("{comparison: 'Absolute Value', min: 1}");
      container.addCheck("{comparison: 'Absolute Change', window_size: 1, min: 30, max: 70}");
      container.addCheck("{comparison: 'Percentage Change', window_size: 7, min: 0}");
    }
  }

  /** Reports the next load and waits for its verdict. */
  Json next() {
    ContainerApi container = containers.get(sent % CONTAINERS);
    int day = 1 + sent / CONTAINERS;
    int stalls = (day + sent % CONTAINERS) / 10;
    sent++;
    Json verdict = container.load(day, 10_000 + 50L * (day - stalls));
    assertThat(verdict.each("results", "outcome")).hasSize(3).doesNotContain("error");
    return verdict;
  }

  void send(int loads) {
    IntStream.range(0, loads).forEach(load -> next());
  }
}
