package io.plimsoll.catalog;

import static io.plimsoll.testing.TopologyDriver.TOPICS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.catalog.deadletters.DeadLetterView;
import io.plimsoll.catalog.deadletters.DeadLetters;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.wire.messages.DeadLetterRecord;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@OnBothDatabases
class DeadLettersTest extends CatalogFixture {
  private static final Instant SENT_AT = Instant.parse("2026-03-01T05:00:00Z");
  private static final byte[] NOT_TEXT = {0, (byte) 0xff, 27, 'a'};

  private final MockProducer<byte[], byte[]> producer =
      new MockProducer<>(
          new Cluster(
              "",
              List.of(),
              TOPICS.all().stream()
                  .flatMap(
                      topic ->
                          Stream.of(0, 1)
                              .map(
                                  number ->
                                      new PartitionInfo(topic.name(), number, null, null, null)))
                  .toList(),
              Set.of(),
              Set.of()),
          true,
          null,
          new ByteArraySerializer(),
          new ByteArraySerializer());

  @Test
  void theVeryBytesGoBackToTheirPartitionOnceUntilTheyAreTurnedAwayAgain() {
    ConsumerRecord<byte[], byte[]> first = letter("plimsoll.loads", 1, NOT_TEXT);
    long id = ingested(first).id();

    assertThat(letters().resend(id, producer).outcome()).isEqualTo("resent");
    ingested(first);
    assertThat(letters().resend(id, producer).outcome()).isEqualTo("skipped");
    assertThat(producer.history())
        .singleElement()
        .satisfies(
            sent ->
                assertThat(
                        List.of(
                            sent.topic(),
                            sent.partition(),
                            ByteBuffer.wrap(sent.key()),
                            ByteBuffer.wrap(sent.value())))
                    .containsExactly(
                        "plimsoll.loads", 1, ByteBuffer.wrap(NOT_TEXT), ByteBuffer.wrap(NOT_TEXT)));

    clock.advance(Duration.ofHours(1));
    assertThat(ingested(letter("plimsoll.loads", 1, NOT_TEXT)).id()).isEqualTo(id);
    assertThat(letters().resend(id, producer).outcome()).isEqualTo("resent");
    assertThat(producer.history().get(1).headers()).isEqualTo(producer.history().get(0).headers());
  }

  /** A load without an id is named after these, so a replay of its topic finds the same load. */
  @Test
  void aResentRecordHasTheOriginAndTheTimeOfTheFirst() {
    letters().resend(ingested(letter("plimsoll.loads", 1, NOT_TEXT)).id(), producer);

    assertThat(
            DeadLetterRecord.Origin.of(
                "plimsoll.loads", 1, 99, clock.millis(), producer.history().get(0).headers()))
        .isEqualTo(new DeadLetterRecord.Origin("plimsoll.loads", 1, 7, SENT_AT));
  }

  @ParameterizedTest
  @ValueSource(strings = {"P@ssw0rd", "@abc", "correct horse", "a;b&c", "say \\\"hush\\\""})
  void aQuotedPasswordIsMaskedWhateverItHolds(String password) {
    byte[] value = ("{\"password\": \"" + password + "\", \"n\": 1}").getBytes(UTF_8);

    assertThat(ingested(letter("plimsoll.loads", 0, value)).preview())
        .isEqualTo("{\"password\": \"***\", \"n\": 1}");
  }

  @Test
  void whatCouldDoHarmIsRefused() {
    Map<ConsumerRecord<byte[], byte[]>, String> reasons =
        Map.of(
            letter("payments", 0, NOT_TEXT), "does not come from",
            letter("plimsoll.dead-letters", 0, NOT_TEXT), "does not come from",
            letter("plimsoll.loads", 2, NOT_TEXT), "does not come from",
            letter("plimsoll.labels", 0, NOT_TEXT), "compacted",
            letter("plimsoll.loads", 0, new byte[850 * 1024]), "Only the start");

    reasons.forEach(
        (letter, reason) ->
            assertThat(letters().resend(ingested(letter).id(), producer).why()).contains(reason));

    assertThat(letters().resend(999, producer).outcome()).isEqualTo("refused");
    assertThat(producer.history()).isEmpty();
  }

  @Test
  void aPreviewShowsNoControlCharacterAndNoPassword() {
    assertThat(ingested(letter("plimsoll.loads", 0, NOT_TEXT)).preview()).isEqualTo("···a");
    assertThat(
            ingested(
                    letter(
                        "plimsoll.openlineage",
                        0,
                        "pg://ada:hush@db:5432/shop?password=hush&ssl=1\n{\"token\": \"hush\"}"
                            .getBytes(UTF_8)))
                .preview())
        .isEqualTo("pg://ada:***@db:5432/shop?password=***&ssl=1 {\"token\": \"***\"}");
  }

  @Test
  void garbageAmongTheDeadLettersMakesNoFurtherOne() {
    catalog
        .ingestion()
        .ingest(
            List.of(new ConsumerRecord<>(TOPICS.deadLetters().name(), 0, 0, NOT_TEXT, NOT_TEXT)));

    assertThat(kafka.history()).isEmpty();
  }

  private DeadLetters letters() {
    return new DeadLetters(catalog.database(), TOPICS, clock);
  }

  private DeadLetterView ingested(ConsumerRecord<byte[], byte[]> letter) {
    catalog.ingestion().ingest(List.of(letter));
    return letters().list(null, null, ALL).items().get(0);
  }

  private ConsumerRecord<byte[], byte[]> letter(String topic, int partition, byte[] value) {
    return record(
        TOPICS.deadLetters(),
        DeadLetterRecord.of(
            new DeadLetterRecord.Origin(topic, partition, 7, SENT_AT),
            NOT_TEXT,
            value,
            new InvalidInputException("datastore", "is \0 unknown"),
            clock.instant()));
  }
}
