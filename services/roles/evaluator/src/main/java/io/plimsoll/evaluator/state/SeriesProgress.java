package io.plimsoll.evaluator.state;

import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;

import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.learning.training.TrainingCursor;
import io.plimsoll.core.learning.training.TrainingPosition;
import io.plimsoll.core.learning.training.TrainingTarget;
import io.plimsoll.evaluator.avro.SeriesProgressState;
import io.plimsoll.evaluator.avro.TrainingPositionState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.SeriesMapping;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;

/** How far a series' model has learned, and what it is to forecast. */
public record SeriesProgress(
    Series series,
    TrainingCursor cursor,
    List<Sensitivity> sensitivities,
    Status status,
    Instant wantedAt) {
  /** Where the forecast for the cursor's target stands. */
  public enum Status {
    /** Inference has yet to be asked for all that it takes. */
    BEHIND,
    ASKED,
    /** Inference could not learn it. The next reading tries again. */
    FAILED
  }

  public static final Codec<SeriesProgress> CODEC =
      AvroCodecs.singleObject(SeriesProgressState.class)
          .mapped(SeriesProgress::toAvro, SeriesProgress::fromAvro);

  public SeriesProgress at(TrainingCursor other, Status then) {
    return new SeriesProgress(series, other, sensitivities, then, wantedAt);
  }

  private SeriesProgressState toAvro() {
    ReadingTime target = cursor.target().moment();
    TrainingTarget.Replaced replaced = cursor.target().replaced();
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
        cursor.anchor(),
        cursor.nextCheckpoint(),
        target.takenAt(),
        target.businessDate(),
        ifPresent(replaced, TrainingTarget.Replaced::sampleId),
        ifPresent(replaced, TrainingTarget.Replaced::date),
        each(sensitivities, Sensitivity::level),
        status.name(),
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
            new TrainingTarget(
                new ReadingTime(state.getTargetTakenAt(), state.getTargetDate()),
                ifPresent(
                    state.getReplacedSampleId(),
                    id -> new TrainingTarget.Replaced(id, state.getReplacedDate()))),
            state.getAnchor(),
            state.getNextCheckpoint()),
        each(state.getSensitivities(), Sensitivity::new),
        Status.valueOf(state.getStatus()),
        state.getWantedAt());
  }
}
