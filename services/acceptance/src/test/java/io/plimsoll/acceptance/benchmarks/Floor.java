package io.plimsoll.acceptance.benchmarks;

import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Repository;
import io.plimsoll.acceptance.fixture.Unchecked;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.schemas.PublicTopic;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * Starts the bare topologies, with a running server's JVM options, libraries, broker and
 * partitions.
 */
final class Floor {
  private static final Path LIBRARIES =
      Repository.ROOT.resolve("services/app/target/quarkus-app/lib");

  private Floor() {}

  /** Creates the topics. One is folded into a store, and several are copied along. */
  static Program start(Program like, Kafka kafka, String... topics) {
    int partitions = kafka.partitionsOf(PublicTopic.MEASUREMENTS);
    try (Admin admin = kafka.admin()) {
      List<NewTopic> created =
          Stream.of(topics)
              .map(it -> new NewTopic(it, Optional.of(partitions), Optional.empty()))
              .toList();
      Unchecked.get(() -> admin.createTopics(created).all().get());
    }
    ProcessHandle.Info server = ProcessHandle.of(like.pid()).orElseThrow().info();
    List<String> arguments = new ArrayList<>();
    Stream.of(server.arguments().orElseThrow())
        .takeWhile(it -> !it.equals("-jar"))
        .forEach(arguments::add);
    arguments.add("-classpath");
    arguments.add(
        "%s:%s/main/*:%2$s/boot/*".formatted(System.getProperty("java.class.path"), LIBRARIES));
    arguments.add("io.plimsoll.testing.floors.BareStreams");
    arguments.add(kafka.broker());
    arguments.addAll(List.of(topics));
    Program floor =
        Workspace.create()
            .with("MALLOC_ARENA_MAX", "2")
            .start(Path.of(server.command().orElseThrow()), arguments.toArray(String[]::new));
    floor.awaitOutput("Running");
    return floor;
  }
}
