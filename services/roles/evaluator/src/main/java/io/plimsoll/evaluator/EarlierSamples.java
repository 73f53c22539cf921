package io.plimsoll.evaluator;

import io.plimsoll.core.history.DailyWindow;
import io.plimsoll.core.history.Sample;
import io.plimsoll.evaluator.state.HistoryCodecs;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Keys;
import io.plimsoll.wire.topics.SummaryKey;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Each window's samples but its last, in reading order: a rerun may take out any of them. */
final class EarlierSamples {
  static final StoreDefinition<Sample> STORE =
      new StoreDefinition<>("earlier-samples", HistoryCodecs.SAMPLE);

  /** Windows that were dropped with too many samples to delete at once. The value says nothing. */
  static final StoreDefinition<Long> DROPPED_DAYS =
      new StoreDefinition<>("dropped-days", Codec.LONG);

  private static final int DELETED_WITH_A_DAY = 32;
  private static final int DELETED_PER_TICK = 5_000;

  private final TypedStore<Sample> samples;
  private final TypedStore<Long> dropped;

  EarlierSamples(TaskContext task) {
    this.samples = task.store(STORE);
    this.dropped = task.store(DROPPED_DAYS);
  }

  /** All of a window's samples from a time on, its last included. It reads as it goes. */
  Stream<Sample> from(SummaryKey key, DailyWindow window, Instant time) {
    Instant start = time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time;
    Stream<Sample> earlier =
        window.count() == 1 || time.isAfter(window.last().takenAt())
            ? Stream.empty()
            : samples
                .ascending(Keys.prefix(key), keyOf(key, start, ""))
                .map(TypedStore.Entry::value);
    return Stream.concat(
        earlier, Stream.of(window.last()).filter(it -> !it.takenAt().isBefore(time)));
  }

  /** All of a window's samples up to a time, the newest first. */
  Stream<Sample> backFrom(SummaryKey key, DailyWindow window, Instant time) {
    Stream<Sample> earlier =
        window.count() == 1
            ? Stream.empty()
            : samples
                .descending(Keys.prefix(key), keyOf(key, time.plusMillis(1), ""))
                .map(TypedStore.Entry::value);
    return Stream.concat(
        Stream.of(window.last()).filter(it -> !it.takenAt().isAfter(time)), earlier);
  }

  void add(SummaryKey key, Sample sample) {
    samples.put(keyOf(key, sample.takenAt(), sample.id()), sample);
  }

  Optional<Sample> remove(SummaryKey key, Instant takenAt, String id) {
    String place = keyOf(key, takenAt, id);
    Optional<Sample> sample = samples.get(place);
    sample.ifPresent(it -> samples.delete(place));
    return sample;
  }

  Sample removeLast(SummaryKey key) {
    TypedStore.Entry<Sample> last = samples.last(Keys.prefix(key)).orElseThrow();
    samples.delete(last.key());
    return last.value();
  }

  /** A day that starts again must not inherit what is left of a dropped one. */
  void open(SummaryKey key) {
    if (dropped.get(key.toString()).isPresent()) {
      delete(key.toString(), Integer.MAX_VALUE);
    }
  }

  void drop(String windowKey) {
    delete(windowKey, DELETED_WITH_A_DAY);
  }

  /** Deletes some more of the samples of dropped days. */
  void clearDropped() {
    int left = DELETED_PER_TICK;
    for (TypedStore.Entry<Long> day : dropped.first(DELETED_PER_TICK / DELETED_WITH_A_DAY)) {
      if (left > 0) {
        left -= delete(day.key(), left);
      }
    }
  }

  private int delete(String windowKey, int most) {
    List<TypedStore.Entry<Sample>> first = samples.first(Keys.prefix(windowKey), most);
    first.forEach(it -> samples.delete(it.key()));
    if (first.size() == most) {
      dropped.put(windowKey, 0L);
    } else {
      dropped.delete(windowKey);
    }
    return first.size();
  }

  private static String keyOf(SummaryKey window, Instant takenAt, String id) {
    return Keys.of(window, Keys.ordered(takenAt.toEpochMilli()), id);
  }
}
