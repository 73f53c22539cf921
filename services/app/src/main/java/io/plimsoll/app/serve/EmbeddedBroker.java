package io.plimsoll.app.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.core.input.InvalidInputException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/**
 * A real Kafka broker and its KRaft controller in this process. It has no authentication, so it
 * stays on loopback.
 */
final class EmbeddedBroker implements AutoCloseable {
  static final String HOST = "127.0.0.1";

  private static final int NODE_ID = 1;
  private static final String CONTROLLER = "CONTROLLER";

  private final KafkaRaftServer server;

  private EmbeddedBroker(KafkaRaftServer server) {
    this.server = server;
  }

  static EmbeddedBroker start(Path folder, int port) {
    if (folder.toString().contains(",")) {
      throw new InvalidInputException(
          "",
          "Kafka cannot keep its data in "
              + folder
              + ", whose path has a comma: choose another --data-dir.");
    }
    boolean fresh = !Files.exists(folder.resolve("meta.properties"));
    boolean killed = !fresh && !Files.exists(folder.resolve(".kafka_cleanshutdown"));
    if (fresh) {
      format(folder);
    }
    KafkaRaftServer server =
        new KafkaRaftServer(
            KafkaConfig.fromProps(settings(folder, port, killed), false), Time.SYSTEM);
    server.startup();
    return new EmbeddedBroker(server);
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  private static void format(Path folder) {
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
          .setNodeId(NODE_ID)
          .setClusterId(Uuid.randomUuid().toString())
          .setControllerListenerName(CONTROLLER)
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .setMetadataLogDirectory(folder.toString())
          .addDirectory(folder.toString())
          .run();
    } catch (Exception e) {
      throw new IllegalStateException("Cannot prepare " + folder + " for Kafka", e);
    }
  }

  private static Properties settings(Path folder, int port, boolean killed) {
    int controllerPort = Ports.claim(HOST, 0, "--kafka-port");
    Properties settings = new Properties();
    settings.setProperty("process.roles", "broker,controller");
    settings.setProperty("node.id", String.valueOf(NODE_ID));
    settings.setProperty("log.dirs", folder.toString());
    settings.setProperty(
        "listeners",
        "PLAINTEXT://%s:%d,%s://%s:%d".formatted(HOST, port, CONTROLLER, HOST, controllerPort));
    settings.setProperty("controller.listener.names", CONTROLLER);
    settings.setProperty(
        "controller.quorum.voters", "%d@%s:%d".formatted(NODE_ID, HOST, controllerPort));
    settings.setProperty("auto.create.topics.enable", "false");

    // One node: one replica of everything, and nobody to wait for.
    for (String one :
        List.of(
            "offsets.topic.replication.factor",
            "offsets.topic.num.partitions",
            "transaction.state.log.replication.factor",
            "transaction.state.log.min.isr",
            "transaction.state.log.num.partitions",
            "share.coordinator.state.topic.replication.factor",
            "share.coordinator.state.topic.min.isr")) {
      settings.setProperty(one, "1");
    }
    // After a kill, the broker is let in again only once its old session has run out. Other runs
    // keep Kafka's nine seconds, which ride out a longer stall.
    if (killed) {
      settings.setProperty("broker.session.timeout.ms", "5000");
    }
    settings.setProperty("group.initial.rebalance.delay.ms", "0");
    settings.setProperty("group.coordinator.append.linger.ms", "0");
    settings.setProperty("add.partitions.to.txn.retry.backoff.ms", "2");
    // On a busy machine a transaction can be slow to close. The next one's producer, if it had to
    // retry, would log a warning.
    settings.setProperty("add.partitions.to.txn.retry.backoff.max.ms", "5000");

    // An idle thread still wakes three times a second, and one process needs few.
    settings.setProperty("num.network.threads", "1");
    settings.setProperty("group.coordinator.threads", "1");

    // The controller would write a record twice a second, to show replicas that it lives.
    settings.setProperty("metadata.max.idle.interval.ms", "0");

    // With no replica to fall back on, only the disk can carry an acknowledged load through a power
    // cut.
    settings.setProperty("log.flush.interval.messages", "1");

    // A laptop can be off for weeks. Had its offsets expired, every topic would be read again.
    settings.setProperty(
        "offsets.retention.minutes", String.valueOf(Duration.ofDays(3650).toMinutes()));

    // Small enough for a shared heap, and for retention and compaction to have closed segments to
    // work on.
    settings.setProperty("log.cleaner.dedupe.buffer.size", String.valueOf(16 * 1024 * 1024));
    settings.setProperty("log.segment.bytes", String.valueOf(64 * 1024 * 1024));
    for (String internal : List.of("offsets.topic", "transaction.state.log")) {
      settings.setProperty(internal + ".segment.bytes", String.valueOf(4 * 1024 * 1024));
    }
    settings.setProperty("log.index.size.max.bytes", String.valueOf(1024 * 1024));
    return settings;
  }
}
