package io.plimsoll.acceptance.registry;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Program;
import io.plimsoll.acceptance.fixture.Python;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.DeadLetter;
import io.plimsoll.schemas.registry.RemoteRegistry;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@StartsServers
class ExternalRegistryIT {
  @AutoClose private static final MockRegistry registry = new MockRegistry();
  @AutoClose private static Server server;
  private static Kafka kafka;

  @BeforeAll
  static void serve() {
    server = configured(MockRegistry.PASSWORD).serve();
    String signedIn =
        registry
            .url()
            .replace("//", "//" + MockRegistry.USERNAME + ":" + MockRegistry.PASSWORD + "@");
    kafka = new Kafka(server.kafka().broker(), server.kafka().prefix(), signedIn);
  }

  @Test
  void everyPublicSchemaIsRegisteredAtTheStartAndTheBuiltInRegistryIsOff() {
    assertThat(registry.subjects())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(PublicTopic.values()).map(topic -> kafka.topic(topic) + "-value").toList());
    server.api().get("/registry/subjects").expect(404);
  }

  @Test
  void confluentsPythonClientProducesAndConsumesThroughIt() {
    ContainerApi orders = server.api().pushContainer();
    orders.addCheck("{comparison: 'Absolute Value', min: 100}");
    orders.load(1, 100);
    Workspace client =
        Workspace.create()
            .with("KAFKA_BROKERS", kafka.broker())
            .with("REGISTRY_URL", kafka.registryUrl());

    try (Program watcher = Python.start(client, "python/watch_anomalies.py")) {
      Python.start(client, "python/report_load.py", "partner", orders.name(), "run-81", "45")
          .awaitExit()
          .expect(0);

      assertThat(watcher.awaitOutput("OPENED " + orders.fullName() + ".*\n").group())
          .contains("has 45 rows");
    }
  }

  @Test
  void aLoadWaitsOutAnOutageWhileOthersAreJudgedAndOnlyAnUnknownIdIsADeadLetter() {
    ContainerApi orders = server.api().container("partner", "a");
    orders.addCheck("{comparison: 'Absolute Value', min: 1}");
    orders.load(1, 100);
    Schema smaller =
        SchemaBuilder.record("io.plimsoll.schemas.events.LoadCompleted")
            .fields()
            .requiredString("datastore")
            .requiredString("container")
            .name("total_rows")
            .type()
            .optional()
            .longType()
            .endRecord();
    int id =
        new RemoteRegistry(URI.create(kafka.registryUrl()), "")
            .idOf("plimsoll.loads-value", smaller);
    byte[] body = {14, 'p', 'a', 'r', 't', 'n', 'e', 'r', 2, 'a', 2, 2 * 45};

    try (var deadLetters = kafka.subscribe(PublicTopic.DEAD_LETTERS, DeadLetter.class)) {
      registry.setDown(true);
      try {
        publish(id, body);
        publish(999, body);
        waitFor("a second try").until(() -> registry.failedRequests() > 1);
        assertThat(server.api().pushContainer().load(1, 100).text("error")).isNull();
      } finally {
        registry.setDown(false);
      }

      assertThat(deadLetters.take(1))
          .singleElement()
          .extracting(DeadLetter::getReason)
          .asString()
          .contains("schema id 999");
    }
    waitFor("the verdict")
        .untilAsserted(
            () ->
                assertThat(orders.verdicts())
                    .map(it -> it.text("row_count"))
                    .containsExactlyInAnyOrder("100", "45"));
    assertThat(server.program().err())
        .contains("registry is unavailable")
        .doesNotContain(MockRegistry.PASSWORD);
  }

  @Test
  void aWrongPasswordStopsTheStartWithOneLine() {
    Workspace mistyped = configured("wrong-secret").with("KAFKA_BOOTSTRAP_SERVERS", kafka.broker());

    assertThat(mistyped.startOnFreePorts("serve").awaitExit().refusal())
        .contains("plimsoll.registry.url", "refuses the credentials (HTTP 401)")
        .doesNotContain("-secret");
  }

  private static void publish(int id, byte[] body) {
    byte[] framed = ByteBuffer.allocate(5 + body.length).put((byte) 0).putInt(id).put(body).array();
    kafka.send(new ProducerRecord<>(kafka.topic(PublicTopic.LOADS), "one key", framed));
  }

  private static Workspace configured(String password) {
    return Shared.configure(Workspace.create())
        .with("PLIMSOLL_REGISTRY_URL", registry.url())
        .with("PLIMSOLL_REGISTRY_USERNAME", MockRegistry.USERNAME)
        .with("PLIMSOLL_REGISTRY_PASSWORD", password);
  }
}
