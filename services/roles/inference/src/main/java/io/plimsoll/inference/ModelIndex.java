package io.plimsoll.inference;

import io.plimsoll.inference.avro.ModelIndexState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;
import java.util.List;

/** The checkpoints that inference holds of one series. */
record ModelIndex(List<Long> checkpoints, Instant usedAt) {
  static final Codec<ModelIndex> CODEC =
      AvroCodecs.singleObject(ModelIndexState.class)
          .mapped(
              it -> new ModelIndexState(it.checkpoints(), it.usedAt()),
              it -> new ModelIndex(List.copyOf(it.getCheckpoints()), it.getUsedAt()));
}
