package io.plimsoll.wire.messages;

import io.plimsoll.core.commands.Load;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.json.JsonReader;
import io.plimsoll.schemas.PlimsollDeserializer;
import io.plimsoll.schemas.events.LoadCompleted;
import io.plimsoll.wire.codecs.Codec;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of the loads topic, Avro or plain JSON, into the fields that HTTP would give.
 */
public final class LoadEvents {
  private LoadEvents() {}

  public static Codec<Fields> codec(Codec<LoadCompleted> avro) {
    return new Codec<>(
        fields -> {
          throw new UnsupportedOperationException("Only pipelines write load events");
        },
        bytes -> {
          if (bytes.length > Load.MAX_EVENT_BYTES) {
            throw new InvalidInputException(
                "", "A load event must be at most 64 KiB, and this has " + bytes.length + " bytes");
          }
          return PlimsollDeserializer.isFramed(bytes)
              ? fields(avro.decode(bytes))
              : JsonReader.fields(bytes);
        });
  }

  private static Fields fields(LoadCompleted event) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    for (Schema.Field field : event.getSchema().getFields()) {
      Object value = event.get(field.pos());
      fields.put(field.name(), value instanceof Temporal ? value.toString() : value);
    }
    return Fields.of(fields);
  }
}
