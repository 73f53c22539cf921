package io.plimsoll.evaluator;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.learning.training.TrainingCursor;
import io.plimsoll.evaluator.state.SeriesProgress;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Keys;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** How far each series' model has learned. A change of history sends it back as far as need be. */
final class TrainingCursors implements HistoryListener {
  static final StoreDefinition<SeriesProgress> STORE =
      new StoreDefinition<>("training-cursors", SeriesProgress.CODEC);

  private final TypedStore<SeriesProgress> store;

  TrainingCursors(TaskContext task) {
    this.store = task.store(STORE);
  }

  Optional<SeriesProgress> of(ContainerName container, Series series) {
    return store.get(keyOf(container, series));
  }

  Stream<SeriesProgress> of(ContainerName container) {
    String prefix = Keys.prefix(container);
    return store.ascending(prefix, prefix).map(TypedStore.Entry::value);
  }

  void save(ContainerName container, SeriesProgress progress) {
    store.put(keyOf(container, progress.series()), progress);
  }

  @Override
  public void recorded(
      ContainerName container, Series series, LocalDate businessDate, Sample sample) {
    rewind(keyOf(container, series), cursor -> cursor.afterRecording(businessDate, sample));
  }

  @Override
  public void retracted(ContainerName container, Series series, LocalDate businessDate) {
    rewind(keyOf(container, series), cursor -> cursor.before(businessDate));
  }

  @Override
  public void feedbackChanged(ContainerName container, Series series, Instant from) {
    rewind(keyOf(container, series), cursor -> cursor.before(from));
  }

  /** All of a container's series are to be learned again from a date on. */
  void rewind(ContainerName container, LocalDate from) {
    of(container).toList().forEach(it -> retracted(container, it.series(), from));
  }

  /** Inference does not have the series' checkpoints. */
  void restart(ContainerName container, String seriesKey, SeriesProgress.Status status) {
    String key = Keys.of(container, seriesKey);
    store.get(key).ifPresent(it -> store.put(key, it.at(it.cursor().restarted(), status)));
  }

  /** Forgets some of those that have not been wanted since a time, and returns their keys. */
  List<String> expireUnusedSince(Instant horizon, int most) {
    List<String> keys =
        store.nextBatch(most).stream()
            .filter(it -> it.value().wantedAt().isBefore(horizon))
            .map(TypedStore.Entry::key)
            .toList();
    keys.forEach(store::delete);
    return keys;
  }

  private void rewind(String key, UnaryOperator<TrainingCursor> change) {
    store
        .get(key)
        .ifPresent(
            progress -> {
              TrainingCursor cursor = change.apply(progress.cursor());
              if (!cursor.equals(progress.cursor())) {
                store.put(key, progress.at(cursor, SeriesProgress.Status.BEHIND));
              }
            });
  }

  private static String keyOf(ContainerName container, Series series) {
    return Keys.of(container, Keys.series(series));
  }
}
