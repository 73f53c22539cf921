package io.plimsoll.wire.codecs;

import static java.util.Objects.requireNonNull;

import io.plimsoll.schemas.PlimsollDeserializer;
import io.plimsoll.schemas.PlimsollSerializer;
import io.plimsoll.schemas.registry.SchemaRegistry;
import org.apache.avro.specific.SpecificRecord;

/** How the values of the public topics are written and read. */
public interface Framing {
  /** Its decoder gives whichever public record the bytes hold, and several threads may use it. */
  Codec<SpecificRecord> of(String topicName);

  /** The serde of the {@code schemas} jar. */
  static Framing builtIn(SchemaRegistry registry) {
    return name -> {
      PlimsollSerializer<SpecificRecord> serializer = new PlimsollSerializer<>(registry);
      PlimsollDeserializer<SpecificRecord> deserializer = new PlimsollDeserializer<>(registry);
      return new Codec<>(
          value -> requireNonNull(serializer.serialize(name, value)),
          bytes -> requireNonNull(deserializer.deserialize(name, bytes)));
    };
  }
}
