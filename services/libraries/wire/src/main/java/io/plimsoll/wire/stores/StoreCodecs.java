package io.plimsoll.wire.stores;

import static io.plimsoll.wire.mappings.AvroConversions.decimal;

import io.plimsoll.core.arrivals.LoadTimes;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.DailyWindow;
import io.plimsoll.core.history.Feedback;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.learning.managed.LearnedLimits;
import io.plimsoll.core.scans.ContainerState;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.wire.avro.ArrivalsState;
import io.plimsoll.wire.avro.DayState;
import io.plimsoll.wire.avro.LearnedLimitsMessage;
import io.plimsoll.wire.avro.MonitorMessage;
import io.plimsoll.wire.avro.RemarkState;
import io.plimsoll.wire.avro.RemarksState;
import io.plimsoll.wire.avro.SampleState;
import io.plimsoll.wire.avro.WatchState;
import io.plimsoll.wire.avro.WindowState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.mappings.AvroConversions;
import io.plimsoll.wire.mappings.LearningMapping;
import io.plimsoll.wire.mappings.MeasurementMapping;
import io.plimsoll.wire.mappings.MonitorMapping;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The encodings of those core types that stores hold as they are. */
public final class StoreCodecs {
  public static final Codec<Monitor> MONITOR =
      AvroCodecs.singleObject(MonitorMessage.class)
          .mapped(MonitorMapping::toAvro, MonitorMapping::fromAvro);

  public static final Codec<LearnedLimits> LEARNED_LIMITS =
      AvroCodecs.singleObject(LearnedLimitsMessage.class)
          .mapped(LearningMapping::toAvro, LearningMapping::fromAvro);

  public static final Codec<DaySummary> DAY_SUMMARY =
      AvroCodecs.singleObject(DayState.class)
          .mapped(
              day -> new DayState(MeasurementMapping.toAvro(day)),
              state -> MeasurementMapping.fromAvro(state.getSummary()));

  public static final Codec<ContainerState> WATCH =
      AvroCodecs.singleObject(WatchState.class).mapped(StoreCodecs::toAvro, StoreCodecs::fromAvro);

  public static final Codec<Sample> SAMPLE =
      AvroCodecs.singleObject(SampleState.class).mapped(StoreCodecs::toAvro, StoreCodecs::fromAvro);

  public static final Codec<DailyWindow> WINDOW =
      AvroCodecs.singleObject(WindowState.class)
          .mapped(
              window ->
                  new WindowState(
                      window.sum().toPlainString(), window.count(), toAvro(window.last())),
              state ->
                  new DailyWindow(
                      decimal(state.getSum()), state.getCount(), fromAvro(state.getLast())));

  public static final Codec<LoadTimes> ARRIVALS =
      AvroCodecs.singleObject(ArrivalsState.class)
          .mapped(StoreCodecs::toAvro, StoreCodecs::fromAvro);

  public static final Codec<List<Feedback>> FEEDBACK_ENTRIES =
      AvroCodecs.singleObject(RemarksState.class)
          .mapped(
              feedbackEntries ->
                  new RemarksState(
                      AvroConversions.each(
                          feedbackEntries,
                          it -> new RemarkState(it.anomalyId(), it.from(), it.to()))),
              state ->
                  AvroConversions.each(
                      state.getRemarks(),
                      it -> new Feedback(it.getAnomalyId(), it.getFirst(), it.getLast())));

  private StoreCodecs() {}

  private static ArrivalsState toAvro(LoadTimes arrivals) {
    List<Long> steps = new ArrayList<>();
    Instant previous = Instant.EPOCH;
    for (Instant time : arrivals.times()) {
      steps.add(Duration.between(previous, time).toMinutes());
      previous = time;
    }
    return new ArrivalsState(steps);
  }

  private static LoadTimes fromAvro(ArrivalsState state) {
    List<Instant> times = new ArrayList<>();
    Instant time = Instant.EPOCH;
    for (long step : state.getSteps()) {
      time = time.plus(Duration.ofMinutes(step));
      times.add(time);
    }
    return new LoadTimes(times);
  }

  static SampleState toAvro(Sample sample) {
    return new SampleState(sample.id(), sample.takenAt(), sample.value().exactly());
  }

  private static WatchState toAvro(ContainerState state) {
    Map<String, Long> readOn = new TreeMap<>();
    state.readOn().forEach((metric, day) -> readOn.put(metric.label(), day.toEpochDay()));
    return new WatchState(readOn, state.lastLoadAt(), state.loadDueAt(), state.failures());
  }

  private static ContainerState fromAvro(WatchState state) {
    Map<Metric, LocalDate> readOn = new HashMap<>();
    state
        .getReadOn()
        .forEach(
            (metric, day) ->
                readOn.put(
                    Labelled.parse("metric", metric, Metric.class), LocalDate.ofEpochDay(day)));
    return new ContainerState(
        readOn, state.getLastLoadAt(), state.getLoadDueAt(), state.getFailures());
  }

  static Sample fromAvro(SampleState state) {
    return new Sample(state.getId(), state.getTakenAt(), AvroConversions.ratio(state.getValue()));
  }
}
