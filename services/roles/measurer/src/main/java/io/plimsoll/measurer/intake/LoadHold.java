package io.plimsoll.measurer.intake;

import io.plimsoll.measurer.avro.LoadHoldState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Why the loads of one name wait in intake.
 *
 * @param container the one that they are for; null until the datastore has said
 * @param askedAt when the datastore was last asked
 */
record LoadHold(@Nullable String container, Instant since, Instant askedAt) {
  static final Codec<LoadHold> CODEC =
      AvroCodecs.singleObject(LoadHoldState.class)
          .mapped(
              it -> new LoadHoldState(it.container, it.since, it.askedAt),
              it -> new LoadHold(it.getContainer(), it.getSince(), it.getAskedAt()));
}
