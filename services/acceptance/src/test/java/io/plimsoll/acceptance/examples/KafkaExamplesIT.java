package io.plimsoll.acceptance.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.Archive;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Python;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.Workspace;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KafkaExamplesIT {
  private final Server server = Shared.server();
  private final ContainerApi orders =
      server.api().container("partner", "größe_" + Api.uniqueName());
  private final Workspace workspace =
      Workspace.create()
          .with("LC_ALL", "C.UTF-8")
          .with("KAFKA_BROKERS", server.kafka().broker())
          .with("REGISTRY_URL", server.kafka().registryUrl());

  @BeforeEach
  void expectAHundredRows() {
    orders.addCheck("{comparison: 'Absolute Value', min: 100}");
    // Its verdict shows that the check has reached the services.
    orders.load(1, 100);
  }

  @Test
  void confluentsPythonClientProducesAnAvroLoadAndConsumesItsAnomaly() {
    try (Program watcher = Python.start(workspace, "python/watch_anomalies.py")) {
      Python.start(workspace, "python/report_load.py", "partner", orders.name(), "run-81", "45")
          .awaitExit()
          .expect(0);

      assertAnomalyIsPrintedBy(watcher);
    }
  }

  @Test
  void javaDoesTheSameOnTheSchemasJarAlone() {
    try (Program watcher = java("WatchAnomalies")) {
      java("ReportLoad", "partner", orders.name(), "run-81", "45").awaitExit().expect(0);

      assertAnomalyIsPrintedBy(watcher);
    }
    assertThat(Archive.path("schemas/lib").toFile().list())
        .filteredOn(jar -> jar.matches(".*(plimsoll|quarkus).*"))
        .containsExactly("plimsoll-schemas-" + Archive.version() + ".jar");
  }

  private void assertAnomalyIsPrintedBy(Program watcher) {
    assertThat(watcher.awaitOutput("OPENED " + orders.fullName() + ": (.*)\n").group(1))
        .contains("has 45 rows")
        .isEqualTo(orders.verdictOf("run-81").text("results.0.message"));
  }

  private Program java(String example, String... arguments) {
    Stream<String> command =
        Stream.of(
            "-XX:TieredStopAtLevel=1",
            "-cp",
            Archive.path("schemas/lib") + "/*",
            Archive.path("examples/java/" + example + ".java").toString());
    return workspace.start(
        Path.of(System.getProperty("java.home"), "bin", "java"),
        Stream.concat(command, Stream.of(arguments)).toArray(String[]::new));
  }
}
