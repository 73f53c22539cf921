package io.plimsoll.wire.stores;

import io.plimsoll.wire.avro.SeenState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The highest attempt of a command that the planner has taken on, and whether it was aborted since.
 *
 * @param numbers those of a load, if they are known
 */
public record SeenCommand(long attempt, Instant seenAt, boolean aborted, @Nullable String numbers) {
  public static final Codec<SeenCommand> CODEC =
      AvroCodecs.singleObject(SeenState.class)
          .mapped(
              seen -> new SeenState(seen.attempt, seen.seenAt, seen.aborted, seen.numbers),
              state ->
                  new SeenCommand(
                      state.getAttempt(),
                      state.getSeenAt(),
                      state.getAborted(),
                      state.getNumbers()));
}
