package io.plimsoll.acceptance.datastores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Secrets;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.SharedWarehouse;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.AnomalyChange;
import io.plimsoll.schemas.events.AnomalyEvent;
import io.plimsoll.schemas.events.LoadCompleted;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresIT {
  private final Server server = SharedWarehouse.server();
  private final String table = "public." + Api.uniqueName();
  private final ContainerApi orders = server.api().container("warehouse", table);

  @Test
  void anAvroEventFromAnOrdinaryProducerBecomesAnAnomalyForAnOrdinaryConsumer() {
    assertThat(server.kafka().partitionCounts())
        .containsEntry("plimsoll.loads", 3)
        .containsEntry("plimsoll.anomalies", 3);
    loadTooFewRows();
    try (var anomalies = server.kafka().subscribe(PublicTopic.ANOMALIES, AnomalyEvent.class)) {
      server
          .kafka()
          .publish(
              LoadCompleted.newBuilder()
                  .setDatastore("warehouse")
                  .setContainer(table)
                  .setLoadId("run-81")
                  .build());

      AnomalyEvent event = anomalies.take(1, orders.fullName()).get(0);

      assertThat(event.getChange()).isEqualTo(AnomalyChange.OPENED);
      assertThat(event.getAnomaly().getScan().getId()).isEqualTo("run-81");
      assertThat(event.getAnomaly().getFinding().getObserved()).isEqualTo("45");
      assertThat(orders.verdictOf("run-81").number("results.0.anomaly_id"))
          .isEqualTo(event.getAnomaly().getId());
    }
  }

  @ParameterizedTest(name = "key {0} on partition {1}")
  @CsvSource({",", "anything, 0", "warehouse/public.other, 1", "'', 2"})
  void plainJsonIsJudgedUnderAnyKeyOrNone(String key, Integer partition) {
    loadTooFewRows();
    try (var anomalies = server.kafka().subscribe(PublicTopic.ANOMALIES, AnomalyEvent.class)) {
      server
          .kafka()
          .send(
              new ProducerRecord<>(
                  "plimsoll.loads", partition, key, orders.event().toString().getBytes(UTF_8)));

      assertThat(anomalies.take(1, orders.fullName()).get(0).getAnomaly().getFinding().getMessage())
          .isEqualTo(table + " has 45 rows; expected 100 to 1,000.");
    }
  }

  @Test
  void theCountIsTheDatabasesAtTheTimeAndNotTheEvents() {
    loadTooFewRows();
    assertThat(
            orders
                .load(orders.event().with("total_rows", 500))
                .texts("row_count", "count_source", "outcome"))
        .containsExactly("45", "exact", "failed");

    SharedWarehouse.execute("INSERT INTO " + table + " SELECT generate_series(46, 640)");

    assertThat(orders.load(orders.event()).texts("row_count", "outcome"))
        .containsExactly("640", "passed");
  }

  @Test
  void aViewIsCountedLikeATable() {
    SharedWarehouse.execute("CREATE VIEW " + table + " AS SELECT generate_series(1, 7)");
    orders.addCheck("{comparison: 'Absolute Value', min: 1}");

    assertThat(orders.load(orders.event()).text("row_count")).isEqualTo("7");
  }

  @Test
  void aMissingTableIsAnErrorWithItsReasonAndNoAnomaly() {
    loadTooFewRows();
    SharedWarehouse.execute("DROP TABLE " + table);

    Json verdict = orders.load(orders.event());

    assertThat(verdict.texts("outcome", "blocked", "row_count"))
        .containsExactly("error", "true", null);
    assertThat(verdict.text("error")).contains(table);
    assertThat(orders.anomalies()).isEmpty();
  }

  @Test
  void noPasswordReachesALogATopicOrAnAnswerWhetherItWorksOrNot() {
    loadTooFewRows();
    ContainerApi refused = server.api().container("mistyped", table);

    Json accepted = orders.load(orders.event());
    Json denied = refused.load(refused.event());

    assertThat(denied.text("error")).contains("refused the login");
    assertThat(accepted + " " + denied)
        .doesNotContain(SharedWarehouse.password(), SharedWarehouse.WRONG_PASSWORD);
    Secrets.assertNotLeaked(server, SharedWarehouse.password(), SharedWarehouse.WRONG_PASSWORD);
  }

  private void loadTooFewRows() {
    SharedWarehouse.execute("CREATE TABLE " + table + " AS SELECT generate_series(1, 45) AS id");
    orders.addCheck("{comparison: 'Absolute Value', min: 100, max: 1000}");
    // A load on Kafka can overtake a new check. One through the API carries the check with it.
    orders.load(orders.event().with("backfill", true));
  }
}
