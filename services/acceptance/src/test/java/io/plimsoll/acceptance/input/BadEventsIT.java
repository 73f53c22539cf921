package io.plimsoll.acceptance.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.acceptance.fixture.ContainerApi;
import io.plimsoll.acceptance.fixture.Days;
import io.plimsoll.acceptance.fixture.Json;
import io.plimsoll.acceptance.fixture.Kafka;
import io.plimsoll.acceptance.fixture.Server;
import io.plimsoll.acceptance.fixture.Shared;
import io.plimsoll.schemas.PlimsollSerializer;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.events.DeadLetter;
import io.plimsoll.schemas.events.LoadCompleted;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The same bad events over HTTP and on Kafka. */
class BadEventsIT {
  private final Server server = Shared.server();
  private final ContainerApi orders = server.api().pushContainer();

  static Stream<Arguments> wrongFields() {
    return Stream.of(
            "{datastore: 'nowhere'}",
            "{datastore: null}",
            "{container: ''}",
            "{container: 'two\\nlines'}",
            "{load_id: '%s'}".formatted("x".repeat(1025)),
            "{attempt: 'first'}",
            "{occurred_at: 'yesterday'}",
            "{occurred_at: '2025-03-04T06:00:00'}",
            "{occurred_at: '%s'}".formatted(Instant.now().plus(Duration.ofHours(1))),
            "{occurred_at: '9999-12-31T00:00:00Z'}",
            "{business_date: '2025-02-30'}",
            "{business_date: '2999-01-01'}",
            "{total_rows: -1}",
            "{total_rows: 1.5}",
            "{total_rows: 1e400}",
            "{rows_written: [80]}",
            "{backfill: 'perhaps'}",
            "{totalRows: 300}")
        .map(wrong -> Arguments.of(Json.of(wrong).node().fieldNames().next(), wrong));
  }

  static Stream<Arguments> unreadableBodies() {
    return Stream.of(
        Arguments.argumentSet("cut short", "{\"datastore\": \"partner\"", 400, "JSON"),
        Arguments.argumentSet("not JSON", "datastore=partner", 400, "JSON"),
        Arguments.argumentSet("deeply nested", "[".repeat(50_000), 400, "JSON"),
        Arguments.argumentSet(
            "oversized", "{\"load_id\": \"%s\"}".formatted("x".repeat(70_000)), 413, "64 KiB"));
  }

  @ParameterizedTest(name = "[{index}] {0}")
  @MethodSource("wrongFields")
  void aWrongFieldIsNamedInA422(String field, String wrong) {
    Json problem = server.api().post("/api/loads", orders.event().with(wrong)).problem(422);

    assertThat(problem.text("field")).isEqualTo(field);
    orders.load(1, 100);
    assertThat(orders.verdicts()).hasSize(1);
  }

  @ParameterizedTest(name = "[{index}] {0}")
  @MethodSource("wrongFields")
  void aWrongFieldIsNamedInADeadLetter(String field, String wrong) {
    DeadLetter letter = deadLetterOf(orders.event().with(wrong).toString().getBytes(UTF_8));

    assertThat(letter.getField()).isEqualTo(field);
    assertThat(letter.getReason()).contains(field);
  }

  @ParameterizedTest
  @MethodSource("unreadableBodies")
  void anUnreadableEventIsRefusedWithTheSameReasonBothWays(String body, int status, String reason) {
    Json problem =
        server.api().send("POST", "/api/loads", "application/json", body).problem(status);

    assertThat(problem.text("detail")).contains(reason);
    assertThat(deadLetterOf(body.getBytes(UTF_8)).getReason()).contains(reason);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "a body that ends too soon, 0e706172",
    "a string that claims 2 GB, e0ffffff0f41",
    "a string that claims 1 GB, 808080800841",
    "a string of negative length, 0141"
  })
  void brokenAvroIsADeadLetter(String fault, String hexBody) {
    byte[] whole =
        new PlimsollSerializer<LoadCompleted>().serialize("plimsoll.loads", avro().build());
    String header = HexFormat.of().formatHex(whole, 0, 5);

    assertThat(deadLetterOf(HexFormat.of().parseHex(header + hexBody)).getReason())
        .as(fault)
        .contains("Avro");
  }

  @Test
  void avroOfAnUnknownSchemaIsADeadLetter() {
    assertThat(deadLetterOf(HexFormat.of().parseHex("000000002a00")).getReason()).contains("42");
  }

  @Test
  void avroIsHeldToTheSameRulesAsJson() {
    LoadCompleted future = avro().setOccurredAt(Instant.parse("9999-12-31T00:00:00Z")).build();

    byte[] bytes = new PlimsollSerializer<LoadCompleted>().serialize("plimsoll.loads", future);

    assertThat(deadLetterOf(bytes).getField()).isEqualTo("occurred_at");
  }

  private LoadCompleted.Builder avro() {
    return LoadCompleted.newBuilder().setDatastore("partner").setContainer(orders.name());
  }

  /** Also proves that the letter holds the bytes, and that the event behind them is judged. */
  private DeadLetter deadLetterOf(byte[] value) {
    Kafka kafka = server.kafka();
    try (var letters = kafka.subscribe(PublicTopic.DEAD_LETTERS, DeadLetter.class)) {
      byte[] next =
          orders.event(Days.at(1, "06:00"), 100).with("load_id", "next").toString().getBytes(UTF_8);
      RecordMetadata bad = kafka.send(new ProducerRecord<>("plimsoll.loads", 0, null, value));
      kafka.send(new ProducerRecord<>("plimsoll.loads", 0, null, next));

      DeadLetter letter =
          letters.first(it -> it.getTopic().equals(bad.topic()) && it.getOffset() == bad.offset());

      assertThat(letter.getValue()).isEqualTo(ByteBuffer.wrap(value));
      orders.verdictOf("next");
      assertThat(orders.verdicts()).hasSize(1);
      return letter;
    }
  }
}
