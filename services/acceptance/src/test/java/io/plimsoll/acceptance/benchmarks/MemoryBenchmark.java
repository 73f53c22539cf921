package io.plimsoll.acceptance.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Container;
import io.plimsoll.acceptance.fixture.Csv;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The resident memory of one process that runs every role and the broker, as Linux reports it. */
final class MemoryBenchmark {
  private static final int LOADS = 300;
  private static final int FILE_ROWS = 1_000_000;
  private static final int FILE_LOADS = 10;
  private static final int TARGET_MEBIBYTES = 1536;

  private MemoryBenchmark() {}

  static List<Figure> run() {
    try (Server server = Shared.configure(Workspace.create()).serve()) {
      Figure ready = figure("Resident memory when ready", server, "VmRSS");
      new PushedLoads(server.api()).send(LOADS);
      countFile(server);
      return List.of(
          ready,
          figure("Resident memory after the loads", server, "VmRSS"),
          peak("Resident memory, peak", server));
    }
  }

  static Figure peak(String name, Server server) {
    return figure(name, server, "VmHWM");
  }

  private static void countFile(Server server) {
    server.workspace().write("lake/orders.csv", Csv.withRows(FILE_ROWS));
    Container file = server.api().container("lake", "orders.csv");
    file.addCheck("{comparison: 'Absolute Value', min: 1}");
    for (int load = 0; load < FILE_LOADS; load++) {
      assertThat(file.load(file.event()).number("row_count")).isEqualTo(FILE_ROWS);
    }
  }

  private static Figure figure(String name, Server server, String statusField) {
    Path status = Path.of("/proc", Long.toString(server.program().pid()), "status");
    String kibibytes =
        Pattern.compile(statusField + ":\\s+(\\d+) kB")
            .matcher(Unchecked.get(() -> Files.readString(status)))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    return Figure.of(name, Long.parseLong(kibibytes) / 1024.0, "MiB").under(TARGET_MEBIBYTES);
  }
}
