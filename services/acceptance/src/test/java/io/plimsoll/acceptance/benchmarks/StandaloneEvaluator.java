package io.plimsoll.acceptance.benchmarks;

import io.plimsoll.acceptance.fixture.Broker;
import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Waiting;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.Measurement;
import java.time.Duration;
import java.util.stream.Stream;

/** The evaluator as the only role of its process, with topics of its own on a separate broker. */
final class StandaloneEvaluator implements AutoCloseable {
  private static final Duration LONGEST_RESTORE = Duration.ofMinutes(30);

  private final Workspace workspace;
  private final Bursts bursts;
  private Server server;

  StandaloneEvaluator(Broker broker, String prefix) {
    workspace =
        Workspace.create()
            .with("KAFKA_BOOTSTRAP_SERVERS", broker.address())
            .with("PLIMSOLL_TOPIC_PREFIX", prefix);
    start();
    bursts = new Bursts(kafka(), kafka().topic(PublicTopic.MEASUREMENTS), application());
  }

  /** Waits until it has restored its state. */
  void start() {
    Program program = workspace.startOnFreePorts("serve", "--role", "evaluator");
    Waiting.waitFor("the evaluator's state")
        .atMost(LONGEST_RESTORE)
        .pollInterval(Duration.ofMillis(200))
        .until(
            () -> program.err().contains("is ready") || ProcessHandle.of(program.pid()).isEmpty());
    server = Server.onceReady(workspace, program);
  }

  /** How many seconds it takes to judge them. */
  double judge(Stream<Measurement> measurements) {
    return bursts.send(measurements, program());
  }

  /** Of the last {@link #judge}. */
  double processorSeconds() {
    return bursts.processorSeconds();
  }

  long stateBytes() {
    return ProcessUsage.bytesIn(server.data().resolve("streams"));
  }

  /** Its consumer group, with which its changelogs' names start. */
  String application() {
    return kafka().prefix() + "evaluator";
  }

  Kafka kafka() {
    return server.kafka();
  }

  Program program() {
    return server.program();
  }

  @Override
  public void close() {
    server.close();
    bursts.close();
  }
}
