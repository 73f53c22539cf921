package io.plimsoll.schemas;

import io.plimsoll.schemas.registry.SchemaRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes Avro records in Confluent's framing: a zero byte, the schema's id in four, then the body.
 *
 * <p>Set {@code schema.registry.url} if Plimsoll is configured with a registry, and {@code
 * basic.auth.user.info} if that wants a password. Without a URL the ids are those of the built-in
 * registry, and nothing is asked over the network.
 */
public final class PlimsollSerializer<T extends SpecificRecord> implements Serializer<T> {
  static final byte MAGIC = 0;
  static final int HEADER_BYTES = 1 + Integer.BYTES;

  private static final int USUAL_BYTES = 512;
  private static final EncoderFactory ENCODERS =
      new EncoderFactory().configureBufferSize(USUAL_BYTES);

  private final Map<Class<?>, DatumWriter<T>> writers = new ConcurrentHashMap<>();
  private SchemaRegistry registry;

  public PlimsollSerializer() {
    this(ShippedSchemas.INSTANCE);
  }

  public PlimsollSerializer(SchemaRegistry registry) {
    this.registry = registry;
  }

  @Override
  public void configure(Map<String, ?> settings, boolean isKey) {
    SchemaRegistry.configuredIn(settings).ifPresent(configured -> registry = configured);
  }

  @Override
  public byte @Nullable [] serialize(String topic, @Nullable T value) {
    if (value == null) {
      return null;
    }
    int id = registry.idOf(SchemaRegistry.subjectOf(topic), value.getSchema());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(USUAL_BYTES);
    bytes.writeBytes(ByteBuffer.allocate(HEADER_BYTES).put(MAGIC).putInt(id).array());
    try {
      Encoder body = ENCODERS.binaryEncoder(bytes, null);
      writers.computeIfAbsent(value.getClass(), type -> writerOf(value)).write(value, body);
      body.flush();
    } catch (IOException | RuntimeException e) {
      throw new SerializationException("The record does not fit its schema: " + e.getMessage(), e);
    }
    return bytes.toByteArray();
  }

  /** The generated classes' own encoders are much quicker than a walk of the schema. */
  private DatumWriter<T> writerOf(T value) {
    SpecificData model = SpecificData.getForClass(value.getClass());
    model.setCustomCoders(true);
    return new SpecificDatumWriter<>(value.getSchema(), model);
  }
}
