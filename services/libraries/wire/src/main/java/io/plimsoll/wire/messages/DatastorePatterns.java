package io.plimsoll.wire.messages;

import io.plimsoll.wire.avro.PatternsMessage;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.util.List;

/** All the patterns that were applied to a datastore, such as {@code warehouse/public.*}. */
public record DatastorePatterns(String datastore, List<String> patterns) {
  public static final Codec<DatastorePatterns> CODEC =
      AvroCodecs.singleObject(PatternsMessage.class)
          .mapped(
              it -> new PatternsMessage(it.datastore, it.patterns),
              it -> new DatastorePatterns(it.getDatastore(), List.copyOf(it.getPatterns())));
}
