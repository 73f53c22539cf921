package io.plimsoll.measurer.planner;

import io.plimsoll.measurer.avro.TimerState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Instant;

/**
 * A container's next cycle, scheduled scan or deadline.
 *
 * @param rule the cron expression and zone from which {@code dueAt} was worked out
 * @param waiting whether the command from its last firing has yet to end, so that another would
 *     pile up
 */
record ContainerTimer(Instant dueAt, String rule, boolean waiting) {
  static final Codec<ContainerTimer> CODEC =
      AvroCodecs.singleObject(TimerState.class)
          .mapped(
              timer -> new TimerState(timer.dueAt, timer.rule, timer.waiting),
              state -> new ContainerTimer(state.getDueAt(), state.getRule(), state.getWaiting()));
}
