package io.plimsoll.schemas;

import io.plimsoll.schemas.registry.RegistryUnavailableException;
import io.plimsoll.schemas.registry.SchemaRegistry;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of the public topics into their generated classes, whichever release wrote them.
 *
 * <p>Bad bytes raise {@link SerializationException}. A registry that cannot be reached raises
 * {@link RegistryUnavailableException}, and the same bytes are then worth another try.
 */
public final class PlimsollDeserializer<T extends SpecificRecord> implements Deserializer<T> {
  private final Map<Integer, DatumReader<T>> readers = new ConcurrentHashMap<>();
  private SchemaRegistry registry;

  public PlimsollDeserializer() {
    this(ShippedSchemas.INSTANCE);
  }

  public PlimsollDeserializer(SchemaRegistry registry) {
    this.registry = registry;
  }

  /** Whether the bytes start as this framing does. JSON never does. */
  public static boolean isFramed(byte[] bytes) {
    return bytes.length > 0 && bytes[0] == PlimsollSerializer.MAGIC;
  }

  @Override
  public void configure(Map<String, ?> settings, boolean isKey) {
    SchemaRegistry.configuredIn(settings).ifPresent(configured -> registry = configured);
  }

  @Override
  public @Nullable T deserialize(String topic, byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    }
    int header = PlimsollSerializer.HEADER_BYTES;
    if (!isFramed(bytes) || bytes.length < header) {
      throw new SerializationException("The value does not start with a zero byte and a schema id");
    }
    int id = ByteBuffer.wrap(bytes).getInt(1);
    DatumReader<T> reader =
        readers.computeIfAbsent(id, unseen -> readerOf(topic, registry.schemaOf(id)));
    try {
      BinaryDecoder body =
          DecoderFactory.get().binaryDecoder(bytes, header, bytes.length - header, null);
      T value = reader.read(null, body);
      if (!body.isEnd()) {
        throw new IOException("bytes are left over");
      }
      return value;
    } catch (IOException | RuntimeException e) {
      String cause = e instanceof EOFException ? "it ends too soon" : e.getMessage();
      throw new SerializationException("The value is not Avro of schema " + id + ": " + cause, e);
    }
  }

  /**
   * The record's name decides its class. A producer may have named it otherwise; then the topic
   * does.
   */
  private DatumReader<T> readerOf(String topic, Schema written) {
    List<PublicTopic> topics = List.of(PublicTopic.values());
    PublicTopic match =
        Stream.concat(
                topics.stream()
                    .filter(it -> it.schema().getFullName().equals(written.getFullName())),
                topics.stream().filter(it -> topic.endsWith(it.topicName(""))))
            .findFirst()
            .orElseThrow(
                () ->
                    new SerializationException(
                        written.getFullName() + " is not a Plimsoll record"));
    return new SpecificDatumReader<>(
        written, match.schema(), SpecificData.getForClass(match.type()));
  }
}
