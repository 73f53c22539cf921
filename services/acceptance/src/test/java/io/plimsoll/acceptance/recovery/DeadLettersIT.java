package io.plimsoll.acceptance.recovery;

import static io.plimsoll.acceptance.fixture.Waiting.waitFor;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.acceptance.fixture.StartsServers;
import io.plimsoll.acceptance.fixture.Workspace;
import io.plimsoll.schemas.PublicTopic;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;

@StartsServers
class DeadLettersIT {
  private static final String PREFIX = "letters.";

  @Test
  void aLoadForADatastoreThatWasNotYetConfiguredCountsOnceHoweverOftenItIsResent()
      throws SQLException {
    Kafka kafka = Shared.server().kafka().withPrefix(PREFIX);
    Workspace workspace =
        Workspace.create()
            .with("KAFKA_BOOTSTRAP_SERVERS", kafka.broker())
            .with("PLIMSOLL_TOPIC_PREFIX", PREFIX)
            .with("PLIMSOLL_PARTITIONS", "1");
    try (Server early = workspace.serve("--role", "measurer")) {
      kafka.publish(Json.of("{datastore: 'later', container: 'orders', total_rows: 70}"));
      kafka.publish(Json.of("{datastore: 'never', container: 'orders', total_rows: 1}"));
      waitFor("two dead letters")
          .until(
              () ->
                  kafka
                          .readAll(
                              kafka.topic(PublicTopic.DEAD_LETTERS), ByteArrayDeserializer.class)
                          .size()
                      == 2);
      early.program().stop();
    }

    try (Server server = workspace.with("PLIMSOLL_DATASTORES_LATER_PUSH", "true").serve()) {
      waitFor("the list").until(() -> waiting(server).size() == 2);
      Json never = waiting(server).get(0);
      assertThat(server.cli().run("dead-letters").expect(0).out())
          .contains("letters.loads-0@0", "'later'", "\"total_rows\":70");

      assertThat(
              server
                  .cli()
                  .run("dead-letters", "resend", "--all", "-o", "csv")
                  .expect(0)
                  .out()
                  .lines())
          .containsExactly(
              "id,topic,outcome,why", "1,letters.loads,resent,", "2,letters.loads,resent,");
      waitFor("the other to come back as itself")
          .untilAsserted(
              () ->
                  assertThat(waiting(server))
                      .singleElement()
                      .satisfies(
                          again ->
                              assertThat(again.texts("id", "offset"))
                                  .isEqualTo(never.texts("id", "offset")),
                          again ->
                              assertThat(again.text("rejected_at"))
                                  .isNotEqualTo(never.text("rejected_at"))));

      forgetThatItWasResent(server);
      server.cli().run("dead-letters", "resend", "1").expect(0);
      kafka.publish(
          Json.of("{datastore: 'later', container: 'orders', load_id: 'behind', total_rows: 5}"));
      waitFor("the container").until(() -> server.api().find("later", "orders").isPresent());
      ContainerApi orders = server.api().find("later", "orders").orElseThrow();
      orders.verdictOf("behind");
      assertThat(orders.verdicts())
          .map(verdict -> verdict.number("row_count"))
          .containsExactly(5L, 70L);
    }
  }

  private static List<Json> waiting(Server server) {
    return server.api().items("/api/dead-letters?status=waiting");
  }

  /** As after a crash between sending it and noting that. */
  private static void forgetThatItWasResent(Server server) throws SQLException {
    try (Connection catalog =
            DriverManager.getConnection(
                "jdbc:sqlite:" + server.data().resolve("catalog.db") + "?busy_timeout=30000");
        Statement statement = catalog.createStatement()) {
      assertThat(statement.executeUpdate("UPDATE dead_letters SET resent_at = NULL WHERE id = 1"))
          .isEqualTo(1);
    }
  }
}
