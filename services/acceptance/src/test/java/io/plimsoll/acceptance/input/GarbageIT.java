package io.plimsoll.acceptance.input;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.Api;
import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Csv;
import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.DeadLetter;
import java.util.HexFormat;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records that no part of Plimsoll wrote, on the topics that only Plimsoll should write. */
class GarbageIT {
  private final Server server = Shared.server();
  private final Kafka kafka = server.kafka();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "monitors", "commands", "measure-requests", "readings", "replies",
        "measurements", "daily-summaries", "triage", "results", "anomalies"
      })
  void garbageOnEveryPartitionIsDeadLetteredAndStopsNothing(String suffix) {
    String topic = kafka.prefix() + suffix;
    List<String> values = List.of("67617262616765", "c301ffffffffffffffff00", "007fffffff00");
    try (var letters = kafka.subscribe(PublicTopic.DEAD_LETTERS, DeadLetter.class)) {
      for (int partition = 0; partition < values.size(); partition++) {
        kafka.send(
            new ProducerRecord<>(
                topic, partition, "garbage", HexFormat.of().parseHex(values.get(partition))));
      }

      for (int partition : List.of(0, 1, 2)) {
        assertThat(
                letters
                    .first(it -> it.getTopic().equals(topic) && it.getPartition() == partition)
                    .getReason())
            .isNotBlank();
      }
    }

    ContainerApi file = server.api().container("lake", Api.uniqueName() + ".csv");
    server.workspace().write("lake/" + file.name(), Csv.withRows(3));
    file.addCheck("{comparison: 'Absolute Value', min: 4}");
    assertThat(file.load(file.event()).text("outcome")).isEqualTo("failed");
    server.api().get("/q/health/ready").expect(200);
  }
}
