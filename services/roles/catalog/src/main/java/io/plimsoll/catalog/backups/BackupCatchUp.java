package io.plimsoll.catalog.backups;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.schemas.ShippedSchemas;
import io.plimsoll.wire.topics.Topic;
import io.plimsoll.wire.topics.Topics;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;

/**
 * The records that bring a backup's tables up to the moment of its stores. In the file they have no
 * topic prefix and the built-in framing, since a registry's ids mean nothing elsewhere.
 */
final class BackupCatchUp {
  private static final Topics PORTABLE = Topics.of("", ShippedSchemas.INSTANCE);

  /** One topic, here and in a file. */
  private record Pair<V>(Topic<V> own, Topic<V> portable) {
    byte[] packed(byte[] value) {
      return portable.encode(own.decode(value));
    }

    byte[] unpacked(byte[] value) {
      return own.encode(portable.decode(value));
    }
  }

  private final List<Pair<?>> pairs;

  BackupCatchUp(Topics topics) {
    this.pairs =
        List.of(
            new Pair<>(topics.results(), PORTABLE.results()),
            new Pair<>(topics.anomalies(), PORTABLE.anomalies()),
            new Pair<>(topics.dailySummaries(), PORTABLE.dailySummaries()));
  }

  List<Topic<?>> topics() {
    return pairs.stream().<Topic<?>>map(Pair::own).toList();
  }

  /** Nothing for a record that cannot be decoded: the catalog makes a dead letter of that. */
  Optional<BackupLine.Event> pack(ConsumerRecord<byte[], byte[]> record) {
    Pair<?> pair =
        pairs.stream()
            .filter(it -> it.own().name().equals(record.topic()))
            .findFirst()
            .orElseThrow();
    try {
      return Optional.of(
          new BackupLine.Event(
              pair.portable().name(),
              new String(record.key(), UTF_8),
              record.value() == null ? null : ByteBuffer.wrap(pair.packed(record.value()))));
    } catch (InvalidInputException | SerializationException e) {
      return Optional.empty();
    }
  }

  ConsumerRecord<byte[], byte[]> unpack(BackupLine.Event event) {
    Pair<?> pair =
        pairs.stream()
            .filter(it -> it.portable().name().equals(event.topic()))
            .findFirst()
            .orElseThrow(
                () ->
                    BackupReader.damaged(
                        "it has an event of the unknown topic " + Text.quoted(event.topic())));
    try {
      return new ConsumerRecord<>(
          pair.own().name(),
          0,
          0,
          event.key().getBytes(UTF_8),
          event.value() == null ? null : pair.unpacked(event.value().array()));
    } catch (SerializationException e) {
      throw BackupReader.damaged("an event cannot be decoded");
    }
  }
}
