package io.plimsoll.measurer.planner;

import io.plimsoll.measurer.avro.LoadTimesState;
import io.plimsoll.wire.codecs.AvroCodecs;
import io.plimsoll.wire.codecs.Codec;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** When a container's recent loads came, to the minute and oldest first. */
record LoadTimes(List<Instant> times) {
  static final Codec<LoadTimes> CODEC =
      AvroCodecs.singleObject(LoadTimesState.class).mapped(LoadTimes::toAvro, LoadTimes::fromAvro);
  static final LoadTimes NONE = new LoadTimes(List.of());

  private static final Duration KEPT_FOR = Duration.ofDays(36);

  /** So that a monthly load has a rhythm too. */
  private static final int LEAST_KEPT = 6;

  /** Loads that are closer than this are one, which bounds how many are kept. */
  private static final Duration MIN_GAP = Duration.ofMinutes(5);

  public LoadTimes {
    times = List.copyOf(times);
  }

  Optional<Instant> latest() {
    return times.stream().max(Comparator.naturalOrder());
  }

  LoadTimes with(Instant load) {
    Instant minute = load.truncatedTo(ChronoUnit.MINUTES);
    if (times.stream()
        .anyMatch(time -> Duration.between(time, minute).abs().compareTo(MIN_GAP) < 0)) {
      return this;
    }
    List<Instant> all = Stream.concat(times.stream(), Stream.of(minute)).sorted().toList();
    Instant horizon = all.get(all.size() - 1).minus(KEPT_FOR);
    long recent = all.stream().filter(horizon::isBefore).count();
    return new LoadTimes(
        all.subList((int) Math.max(0, all.size() - Math.max(recent, LEAST_KEPT)), all.size()));
  }

  private static LoadTimesState toAvro(LoadTimes arrivals) {
    List<Long> steps = new ArrayList<>();
    Instant previous = Instant.EPOCH;
    for (Instant time : arrivals.times()) {
      steps.add(Duration.between(previous, time).toMinutes());
      previous = time;
    }
    return new LoadTimesState(steps);
  }

  private static LoadTimes fromAvro(LoadTimesState state) {
    List<Instant> times = new ArrayList<>();
    Instant time = Instant.EPOCH;
    for (long step : state.getSteps()) {
      time = time.plus(Duration.ofMinutes(step));
      times.add(time);
    }
    return new LoadTimes(times);
  }
}
