package io.plimsoll.acceptance.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Waiting;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * Whether an idle server's data folder stops growing. All that it writes is for canaries, so with
 * one each second, minutes stand for hours.
 */
final class DiskBenchmark {
  private static final Duration BETWEEN_SAMPLES = Duration.ofSeconds(5);

  /** In each half, the broker compacts its own topics once. */
  private static final int SAMPLES_IN_HALF = 78;

  private static final double TARGET = 1.1;

  private DiskBenchmark() {}

  static List<Result> run(WorkloadSize size) {
    try (Server server = Shared.laptop().with("PLIMSOLL_CANARY_INTERVAL", "1s").serve()) {
      new PushedLoads(server.api()).send(40);
      double first = peakMib(server, size);
      double second = peakMib(server, size);
      return List.of(
          new BenchmarkResult(
              "An idle server's data folder at its largest, in the second three hours of canaries",
              Result.text("In the first three: %.1f MiB", first),
              Result.text("%.1f MiB: **%.2f times**", second, second / first),
              "at most " + TARGET + " times",
              second / first <= TARGET));
    }
  }

  private static double peakMib(Server server, WorkloadSize size) {
    long peak = 0;
    for (int sample = 0; sample < size.of(SAMPLES_IN_HALF); sample++) {
      Waiting.pause(BETWEEN_SAMPLES);
      peak = Math.max(peak, kibIn(server.data()));
    }
    return peak / 1024.0;
  }

  /** The room that the files take. Kafka's indexes are sparse, so their lengths say much more. */
  private static long kibIn(Path folder) {
    Process du = Unchecked.get(() -> new ProcessBuilder("du", "-sk", folder.toString()).start());
    String total = new String(Unchecked.get(du.getInputStream()::readAllBytes), UTF_8);
    return Long.parseLong(total.substring(0, total.indexOf('\t')));
  }
}
