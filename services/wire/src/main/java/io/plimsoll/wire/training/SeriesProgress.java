package io.plimsoll.wire.training;

import static io.plimsoll.wire.mappings.Scalars.each;

import io.plimsoll.core.adaptive.Sensitivity;
import io.plimsoll.core.forecasts.TrainingCursor;
import io.plimsoll.core.forecasts.TrainingPosition;
import io.plimsoll.core.history.Moment;
import io.plimsoll.core.history.Series;
import io.plimsoll.wire.avro.SeriesProgressState;
import io.plimsoll.wire.avro.TrainingPositionState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.SeriesMapping;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;

/**
 * How far a series' model has learned, and what it is to forecast.
 *
 * @param behind whether inference has yet to be asked for all that the forecast takes
 */
public record SeriesProgress(
    Series series,
    TrainingCursor cursor,
    Moment target,
    List<Sensitivity> sensitivities,
    boolean behind,
    Instant wantedAt) {
  public static final Codec<SeriesProgress> CODEC =
      AvroCodecs.singleObject(SeriesProgressState.class)
          .mapped(SeriesProgress::toAvro, SeriesProgress::fromAvro);

  public SeriesProgress at(TrainingCursor other, boolean stillBehind) {
    return new SeriesProgress(series, other, target, sensitivities, stillBehind, wantedAt);
  }

  private SeriesProgressState toAvro() {
    return new SeriesProgressState(
        SeriesMapping.toAvro(series),
        each(
            cursor.positions(),
            it ->
                new TrainingPositionState(
                    it.checkpoint(),
                    it.date(),
                    it.time().toSecondOfDay(),
                    it.sampleId(),
                    it.takenAt(),
                    it.latestTakenAt(),
                    it.judged())),
        cursor.detailedFrom(),
        cursor.nextCheckpoint(),
        target.takenAt(),
        target.businessDate(),
        each(sensitivities, Sensitivity::level),
        behind,
        wantedAt);
  }

  private static SeriesProgress fromAvro(SeriesProgressState state) {
    return new SeriesProgress(
        SeriesMapping.fromAvro(state.getSeries()),
        new TrainingCursor(
            each(
                state.getPositions(),
                it ->
                    new TrainingPosition(
                        it.getCheckpoint(),
                        it.getDate(),
                        LocalTime.ofSecondOfDay(it.getSecondOfDay()),
                        it.getSampleId(),
                        it.getTakenAt(),
                        it.getLatestTakenAt(),
                        it.getJudged())),
            state.getDetailedFrom(),
            state.getNextCheckpoint()),
        new Moment(state.getTargetTakenAt(), state.getTargetDate()),
        each(state.getSensitivities(), Sensitivity::new),
        state.getBehind(),
        state.getWantedAt());
  }
}
