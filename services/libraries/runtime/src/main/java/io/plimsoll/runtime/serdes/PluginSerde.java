package io.plimsoll.runtime.serdes;

import static java.util.Objects.requireNonNull;

import io.plimsoll.schemas.PlimsollDeserializer;
import io.plimsoll.schemas.PublicTopic;
import io.plimsoll.schemas.registry.RegistryUnavailableException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/** One topic's serde from the plugins folder, held to the contract of the built-in one. */
final class PluginSerde {
  /** Zeros are valid Avro of any schema: empty text, no items and each union's first branch. */
  private static final int BLANK_BYTES = 1024;

  private final PublicTopic topic;
  private final String topicName;
  private final Serializer<Object> serializer;
  private final Supplier<Deserializer<?>> deserializers;
  private final Deserializer<?> deserializer;
  private final Map<String, String> options;
  private final ClassLoader loader;

  PluginSerde(
      PublicTopic topic,
      String topicName,
      Serializer<Object> serializer,
      Supplier<Deserializer<?>> deserializers,
      Map<String, String> options,
      ClassLoader loader) {
    this.topic = topic;
    this.topicName = topicName;
    this.serializer = serializer;
    this.deserializers = deserializers;
    this.deserializer = deserializers.get();
    this.options = options;
    this.loader = loader;
  }

  void configure() {
    call(
        () -> {
          serializer.configure(options, false);
          deserializer.configure(options, false);
          return options;
        });
  }

  /** Writes and reads a blank record, which also has the serde register and cache its schema. */
  void validate() {
    SpecificRecord blank = blank();
    byte[] bytes = write(blank);
    if (!PlimsollDeserializer.isFramed(bytes)) {
      throw new SerializationException(
          "Its values must start with a zero byte, by which Avro is told from JSON");
    }
    if (!deserialize(bytes).equals(blank)) {
      throw new SerializationException(
          "The deserializer does not give back what the serializer wrote");
    }
  }

  byte[] write(SpecificRecord value) {
    return call(() -> requireNonNull(serializer.serialize(topicName, value), "it wrote nothing"));
  }

  /**
   * A registry with access rules answers 403 for an id that it does not have. That is the record's
   * fault if the registry still serves Plimsoll's own schema.
   */
  SpecificRecord read(byte[] bytes) {
    try {
      return deserialize(bytes);
    } catch (RegistryUnavailableException e) {
      if (!PluginFailures.isForbidden(e)) {
        throw e;
      }
    }
    requireOwnSchemaServed();
    try {
      // The rights may have come back between the two requests.
      return deserialize(bytes);
    } catch (RegistryUnavailableException e) {
      throw PluginFailures.isForbidden(e)
          ? new SerializationException(
              "The schema registry refuses the schema id (HTTP 403): it has no such id, or the account may not read it",
              e)
          : e;
    }
  }

  /** Kafka asks only serializers to be safe for several threads. */
  private synchronized SpecificRecord deserialize(byte[] bytes) {
    return call(() -> specific(deserializer.deserialize(topicName, bytes)));
  }

  /** A new deserializer has no cache, and so must ask the registry. */
  private void requireOwnSchemaServed() {
    byte[] own = write(blank());
    call(
        () -> {
          try (Deserializer<?> fresh = deserializers.get()) {
            fresh.configure(options, false);
            return specific(fresh.deserialize(topicName, own));
          }
        });
  }

  private SpecificRecord blank() {
    return call(() -> resolve(topic.schema(), new byte[BLANK_BYTES]));
  }

  /** A generic record has its producer's schema, which may be older or smaller than Plimsoll's. */
  private SpecificRecord specific(@Nullable Object value) throws IOException {
    if (value instanceof SpecificRecord record) {
      return record;
    }
    if (!(value instanceof IndexedRecord record)) {
      throw new SerializationException("the value is not an Avro record");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new GenericDatumWriter<>(record.getSchema(), model())
        .write(record, EncoderFactory.get().directBinaryEncoder(bytes, null));
    return resolve(record.getSchema(), bytes.toByteArray());
  }

  private SpecificRecord resolve(Schema written, byte[] body) throws IOException {
    return new SpecificDatumReader<SpecificRecord>(written, topic.schema(), model())
        .read(null, DecoderFactory.get().binaryDecoder(body, null));
  }

  private SpecificData model() {
    return SpecificData.getForClass(topic.type());
  }

  /** Kafka's way of loading the classes that options name goes through the thread's loader. */
  private <T> T call(Callable<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return work.call();
    } catch (Exception | LinkageError e) {
      throw PluginFailures.classify(e);
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
