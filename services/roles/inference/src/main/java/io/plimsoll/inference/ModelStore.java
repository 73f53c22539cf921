package io.plimsoll.inference;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.learning.training.SeriesModel;
import io.plimsoll.core.learning.training.TrainingSlice;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.codecs.Keys;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Each series' models, at the checkpoints that the evaluator may ask to go on from. */
final class ModelStore {
  /** In pieces, because a model of many groups is more than one record can hold. */
  static final StoreDefinition<byte[]> MODELS = new StoreDefinition<>("models", Codec.BYTES);

  static final StoreDefinition<ModelIndex> INDEX =
      new StoreDefinition<>("model-index", ModelIndex.CODEC);

  private static final int PIECE_BYTES = 512 * 1024;

  /** Longer than the evaluator remembers a series that no check wants. */
  private static final Duration KEPT_FOR = Duration.ofDays(40);

  private static final int SWEPT_AT_ONCE = 500;
  private static final int EXPIRED_AT_ONCE = 20;

  private final TaskContext task;
  private final TypedStore<byte[]> pieces;
  private final TypedStore<ModelIndex> index;
  private final ModelCodec codec = new ModelCodec();

  ModelStore(TaskContext task) {
    this.task = task;
    this.pieces = task.store(MODELS);
    this.index = task.store(INDEX);
  }

  TrainingSlice.Checkpoints of(ContainerName container, String series) {
    String key = Keys.of(container, series);
    return new TrainingSlice.Checkpoints() {
      @Override
      public Optional<SeriesModel> load(long checkpoint) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        piecesOf(key, checkpoint).forEach(it -> bytes.writeBytes(it.value()));
        return bytes.size() == 0 ? Optional.empty() : codec.decode(bytes.toByteArray());
      }

      @Override
      public void save(long checkpoint, SeriesModel model) {
        // An evaluator that has forgotten the series counts its checkpoints from 1 again.
        delete(key, checkpoint);
        byte[] bytes = codec.encode(model);
        for (int start = 0; start < bytes.length; start += PIECE_BYTES) {
          pieces.put(
              Keys.of(key, checkpoint, start / PIECE_BYTES),
              Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + PIECE_BYTES)));
        }
      }

      @Override
      public void keepOnly(Collection<Long> kept) {
        index.get(key).stream()
            .flatMap(it -> it.checkpoints().stream())
            .filter(it -> !kept.contains(it))
            .forEach(it -> delete(key, it));
        index.put(key, new ModelIndex(List.copyOf(kept), task.now()));
      }
    };
  }

  void expireUnused() {
    Instant horizon = task.now().minus(KEPT_FOR);
    index.nextBatch(SWEPT_AT_ONCE).stream()
        .filter(it -> it.value().usedAt().isBefore(horizon))
        .limit(EXPIRED_AT_ONCE)
        .forEach(
            unused -> {
              unused.value().checkpoints().forEach(it -> delete(unused.key(), it));
              index.delete(unused.key());
            });
  }

  private void delete(String series, long checkpoint) {
    piecesOf(series, checkpoint).forEach(it -> pieces.delete(it.key()));
  }

  /** Read by key: a search would pass over all the checkpoints that were deleted after it. */
  private List<TypedStore.Entry<byte[]>> piecesOf(String series, long checkpoint) {
    List<TypedStore.Entry<byte[]>> found = new ArrayList<>();
    while (true) {
      String key = Keys.of(series, checkpoint, found.size());
      Optional<byte[]> piece = pieces.get(key);
      if (piece.isEmpty()) {
        return found;
      }
      found.add(new TypedStore.Entry<>(key, piece.get()));
    }
  }
}
