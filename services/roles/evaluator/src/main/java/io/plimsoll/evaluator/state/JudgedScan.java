package io.plimsoll.evaluator.state;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.history.ReadingTime;
import io.plimsoll.core.history.Series;
import io.plimsoll.evaluator.avro.JudgedScanState;
import io.plimsoll.evaluator.avro.RecordedSeriesState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.SeriesMapping;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * A scan that has had its verdict, and what it put into history, which a rerun takes out again.
 *
 * @param kept what earlier attempts recorded and this one could not measure
 */
public record JudgedScan(
    long attempt,
    Instant judgedAt,
    ReadingTime moment,
    List<Series> recorded,
    List<Recorded> kept) {
  public static final Codec<JudgedScan> CODEC =
      AvroCodecs.singleObject(JudgedScanState.class)
          .mapped(JudgedScan::toAvro, JudgedScan::fromAvro);

  /** Where in history a series has a value of the scan. */
  public record Recorded(Series series, ReadingTime moment) {}

  /** All that history holds of the scan, of whichever attempt. */
  public List<Recorded> inHistory() {
    return Stream.concat(recorded.stream().map(it -> new Recorded(it, moment)), kept.stream())
        .toList();
  }

  private JudgedScanState toAvro() {
    return new JudgedScanState(
        attempt,
        judgedAt,
        moment.takenAt(),
        moment.businessDate(),
        each(recorded, SeriesMapping::toAvro),
        each(
            kept,
            it ->
                new RecordedSeriesState(
                    SeriesMapping.toAvro(it.series()),
                    it.moment().takenAt(),
                    it.moment().businessDate())));
  }

  private static JudgedScan fromAvro(JudgedScanState state) {
    return new JudgedScan(
        state.getAttempt(),
        state.getJudgedAt(),
        new ReadingTime(state.getMeasuredAt(), state.getBusinessDate()),
        each(state.getRecorded(), SeriesMapping::fromAvro),
        each(
            state.getKept(),
            it ->
                new Recorded(
                    SeriesMapping.fromAvro(it.getSeries()),
                    new ReadingTime(it.getMeasuredAt(), it.getBusinessDate()))));
  }
}
