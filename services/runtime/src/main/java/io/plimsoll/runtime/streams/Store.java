package io.plimsoll.runtime.streams;

import io.plimsoll.wire.codecs.Codec;
import io.plimsoll.wire.topics.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** One task's part of a store, ordered by key. No iterator outlives a call. */
public final class Store<V> {
  /** A key and its value. */
  public record Entry<V>(String key, V value) {}

  private final KeyValueStore<String, byte[]> bytes;
  private final Codec<V> codec;
  private @Nullable String sweptUpTo;

  Store(KeyValueStore<String, byte[]> bytes, Codec<V> codec) {
    this.bytes = bytes;
    this.codec = codec;
  }

  public Optional<V> get(String key) {
    return Optional.ofNullable(bytes.get(key)).map(codec::decode);
  }

  public void put(String key, V value) {
    bytes.put(key, codec.encode(value));
  }

  public void delete(String key) {
    bytes.put(key, null);
  }

  /** The first entries of all. */
  public List<Entry<V>> first(int limit) {
    return take(bytes.all(), limit);
  }

  /** The first entries below a {@link Keys#prefix}. */
  public List<Entry<V>> first(String prefix, int limit) {
    return take(bytes.range(prefix, end(prefix)), limit);
  }

  /** The first entries whose keys sort no later than {@code key}. */
  public List<Entry<V>> before(String key, int limit) {
    return take(bytes.range(null, key), limit);
  }

  /** The last entry below a {@link Keys#prefix}. */
  public Optional<Entry<V>> last(String prefix) {
    return lastBetween(prefix, end(prefix), 1).stream().findFirst();
  }

  /** The last entries from one key to another, both included, the very last first. */
  public List<Entry<V>> lastBetween(String from, String to, int limit) {
    return take(bytes.reverseRange(from, to), limit);
  }

  public void deleteAll(String prefix) {
    first(prefix, Integer.MAX_VALUE).forEach(entry -> delete(entry.key()));
  }

  /**
   * The next entries of a walk that goes round and round the store, so that no one step is long.
   */
  public List<Entry<V>> nextBatch(int limit) {
    List<Entry<V>> batch = take(bytes.range(sweptUpTo, null), limit);
    sweptUpTo = batch.size() < limit ? null : batch.get(limit - 1).key() + "\0";
    return batch;
  }

  private List<Entry<V>> take(KeyValueIterator<String, byte[]> entries, int limit) {
    try (entries) {
      List<Entry<V>> taken = new ArrayList<>();
      while (taken.size() < limit && entries.hasNext()) {
        KeyValue<String, byte[]> entry = entries.next();
        taken.add(new Entry<>(entry.key, codec.decode(entry.value)));
      }
      return taken;
    }
  }

  /** A prefix ends in a tab, and the next character is one that no key holds. */
  private static String end(String prefix) {
    return prefix.substring(0, prefix.length() - 1) + "\n";
  }
}
