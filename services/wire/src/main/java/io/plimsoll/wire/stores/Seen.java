package io.plimsoll.wire.stores;

import io.plimsoll.wire.avro.SeenState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;

/**
 * The highest attempt of a command that the planner has taken on, and whether it was aborted since.
 */
public record Seen(long attempt, Instant seenAt, boolean aborted) {
  public static final Codec<Seen> CODEC =
      AvroCodecs.singleObject(SeenState.class)
          .mapped(
              seen -> new SeenState(seen.attempt, seen.seenAt, seen.aborted),
              state -> new Seen(state.getAttempt(), state.getSeenAt(), state.getAborted()));
}
