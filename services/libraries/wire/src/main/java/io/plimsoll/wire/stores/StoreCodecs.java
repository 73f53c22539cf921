package io.plimsoll.wire.stores;

import static io.plimsoll.wire.mappings.Scalars.decimal;

import io.plimsoll.core.arrivals.Arrivals;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Remark;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Window;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.learning.LearnedLimits;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.scans.Watch;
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
import io.plimsoll.wire.mappings.LearningMapping;
import io.plimsoll.wire.mappings.MeasurementMapping;
import io.plimsoll.wire.mappings.MonitorMapping;
import io.plimsoll.wire.mappings.Scalars;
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

  public static final Codec<Watch> WATCH =
      AvroCodecs.singleObject(WatchState.class).mapped(StoreCodecs::toAvro, StoreCodecs::fromAvro);

  public static final Codec<Sample> SAMPLE =
      AvroCodecs.singleObject(SampleState.class).mapped(StoreCodecs::toAvro, StoreCodecs::fromAvro);

  public static final Codec<Window> WINDOW =
      AvroCodecs.singleObject(WindowState.class)
          .mapped(
              window ->
                  new WindowState(
                      window.sum().toPlainString(), window.count(), toAvro(window.last())),
              state ->
                  new Window(decimal(state.getSum()), state.getCount(), fromAvro(state.getLast())));

  public static final Codec<Arrivals> ARRIVALS =
      AvroCodecs.singleObject(ArrivalsState.class)
          .mapped(StoreCodecs::toAvro, StoreCodecs::fromAvro);

  public static final Codec<List<Remark>> REMARKS =
      AvroCodecs.singleObject(RemarksState.class)
          .mapped(
              remarks ->
                  new RemarksState(
                      Scalars.each(
                          remarks, it -> new RemarkState(it.anomalyId(), it.from(), it.to()))),
              state ->
                  Scalars.each(
                      state.getRemarks(),
                      it -> new Remark(it.getAnomalyId(), it.getFirst(), it.getLast())));

  private StoreCodecs() {}

  private static ArrivalsState toAvro(Arrivals arrivals) {
    List<Long> steps = new ArrayList<>();
    Instant previous = Instant.EPOCH;
    for (Instant time : arrivals.times()) {
      steps.add(Duration.between(previous, time).toMinutes());
      previous = time;
    }
    return new ArrivalsState(steps);
  }

  private static Arrivals fromAvro(ArrivalsState state) {
    List<Instant> times = new ArrayList<>();
    Instant time = Instant.EPOCH;
    for (long step : state.getSteps()) {
      time = time.plus(Duration.ofMinutes(step));
      times.add(time);
    }
    return new Arrivals(times);
  }

  static SampleState toAvro(Sample sample) {
    return new SampleState(sample.id(), sample.takenAt(), sample.value().exactly());
  }

  private static WatchState toAvro(Watch watch) {
    Map<String, Long> readOn = new TreeMap<>();
    watch.readOn().forEach((metric, day) -> readOn.put(metric.label(), day.toEpochDay()));
    return new WatchState(readOn, watch.lastLoadAt(), watch.loadDueAt(), watch.failures());
  }

  private static Watch fromAvro(WatchState state) {
    Map<Metric, LocalDate> readOn = new HashMap<>();
    state
        .getReadOn()
        .forEach(
            (metric, day) ->
                readOn.put(
                    Labelled.parse("metric", metric, Metric.class), LocalDate.ofEpochDay(day)));
    return new Watch(readOn, state.getLastLoadAt(), state.getLoadDueAt(), state.getFailures());
  }

  static Sample fromAvro(SampleState state) {
    return new Sample(state.getId(), state.getTakenAt(), Scalars.ratio(state.getValue()));
  }
}
