package io.plimsoll.measurer.planner;

import io.plimsoll.measurer.avro.SeenCommandState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The highest attempt of a command that the planner has taken on, and whether it was aborted since.
 *
 * @param numbers those of a load, if they are known
 */
record SeenCommand(long attempt, Instant seenAt, boolean aborted, @Nullable String numbers) {
  static final Codec<SeenCommand> CODEC =
      AvroCodecs.singleObject(SeenCommandState.class)
          .mapped(
              seen -> new SeenCommandState(seen.attempt, seen.seenAt, seen.aborted, seen.numbers),
              state ->
                  new SeenCommand(
                      state.getAttempt(),
                      state.getSeenAt(),
                      state.getAborted(),
                      state.getNumbers()));
}
