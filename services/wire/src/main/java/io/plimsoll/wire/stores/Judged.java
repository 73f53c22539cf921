package io.plimsoll.wire.stores;

import static io.plimsoll.wire.mappings.Scalars.each;

import io.plimsoll.core.history.Moment;
import io.plimsoll.core.history.Series;
import io.plimsoll.wire.avro.JudgedState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.SeriesMapping;
import java.time.Instant;
import java.util.List;

/** A scan that has had its verdict, and what it put into history, which a rerun takes out again. */
public record Judged(long attempt, Instant judgedAt, Moment moment, List<Series> recorded) {
  public static final Codec<Judged> CODEC =
      AvroCodecs.singleObject(JudgedState.class).mapped(Judged::toAvro, Judged::fromAvro);

  private JudgedState toAvro() {
    return new JudgedState(
        attempt,
        judgedAt,
        moment.takenAt(),
        moment.businessDate(),
        each(recorded, SeriesMapping::toAvro));
  }

  private static Judged fromAvro(JudgedState state) {
    return new Judged(
        state.getAttempt(),
        state.getJudgedAt(),
        new Moment(state.getMeasuredAt(), state.getBusinessDate()),
        each(state.getRecorded(), SeriesMapping::fromAvro));
  }
}
