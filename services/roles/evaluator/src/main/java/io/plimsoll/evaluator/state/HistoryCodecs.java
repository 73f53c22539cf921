package io.plimsoll.evaluator.state;

import static io.plimsoll.wire.mappings.AvroConversions.decimal;

import io.plimsoll.core.columns.AcceptedDetails;
import io.plimsoll.core.history.DailyWindow;
import io.plimsoll.core.history.Feedback;
import io.plimsoll.core.history.Sample;
import io.plimsoll.evaluator.avro.AcceptedDetailState;
import io.plimsoll.evaluator.avro.AcceptedDetailsState;
import io.plimsoll.evaluator.avro.FeedbackListState;
import io.plimsoll.evaluator.avro.FeedbackState;
import io.plimsoll.evaluator.avro.SampleState;
import io.plimsoll.evaluator.avro.WindowState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.AvroConversions;
import io.plimsoll.wire.mappings.DetailMapping;
import java.util.List;

/** The encodings of the core types that make up history. */
public final class HistoryCodecs {
  public static final Codec<Sample> SAMPLE =
      AvroCodecs.singleObject(SampleState.class)
          .mapped(HistoryCodecs::toAvro, HistoryCodecs::fromAvro);

  public static final Codec<DailyWindow> WINDOW =
      AvroCodecs.singleObject(WindowState.class)
          .mapped(
              window ->
                  new WindowState(
                      window.sum().toPlainString(), window.count(), toAvro(window.last())),
              state ->
                  new DailyWindow(
                      decimal(state.getSum()), state.getCount(), fromAvro(state.getLast())));

  public static final Codec<List<Feedback>> FEEDBACK_ENTRIES =
      AvroCodecs.singleObject(FeedbackListState.class)
          .mapped(
              feedbackEntries ->
                  new FeedbackListState(
                      AvroConversions.each(
                          feedbackEntries,
                          it -> new FeedbackState(it.anomalyId(), it.from(), it.to()))),
              state ->
                  AvroConversions.each(
                      state.getRemarks(),
                      it -> new Feedback(it.getAnomalyId(), it.getFirst(), it.getLast())));

  public static final Codec<AcceptedDetails> ACCEPTED_DETAILS =
      AvroCodecs.singleObject(AcceptedDetailsState.class)
          .mapped(
              accepted ->
                  new AcceptedDetailsState(
                      AvroConversions.each(
                          accepted.entries(),
                          it ->
                              new AcceptedDetailState(
                                  it.anomalyId(), DetailMapping.toAvro(it.detail())))),
              state ->
                  new AcceptedDetails(
                      AvroConversions.each(
                          state.getEntries(),
                          it ->
                              new AcceptedDetails.Entry(
                                  it.getAnomalyId(), DetailMapping.fromAvro(it.getDetail())))));

  private HistoryCodecs() {}

  static SampleState toAvro(Sample sample) {
    return new SampleState(sample.id(), sample.takenAt(), sample.value().exactly());
  }

  static Sample fromAvro(SampleState state) {
    return new Sample(state.getId(), state.getTakenAt(), AvroConversions.ratio(state.getValue()));
  }
}
