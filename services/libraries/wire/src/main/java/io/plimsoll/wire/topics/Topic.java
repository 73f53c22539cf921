package io.plimsoll.wire.topics;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.wire.codecs.Codec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/**
 * One topic.
 *
 * @param retention how long records are kept; null for as long as no later one replaces them
 * @param copartitioned whether it must have as many partitions as the others, for a container's
 *     records to meet in one task
 * @param compacted whether a record replaces the earlier ones with its key
 * @param open whether outsiders write to it
 */
public record Topic<V>(
    String name,
    Function<V, String> key,
    Codec<V> codec,
    @Nullable Duration retention,
    boolean copartitioned,
    boolean compacted,
    boolean open) {
  public static final int MAX_RECORD_BYTES = 900 * 1024;

  /** Kafka deletes and compacts whole segments, so a record can outlive its retention by this. */
  public static final Duration SEGMENT = Duration.ofDays(1);

  /** One that is compacted unless it has a retention. */
  public Topic(
      String name,
      Function<V, String> key,
      Codec<V> codec,
      @Nullable Duration retention,
      boolean copartitioned) {
    this(name, key, codec, retention, copartitioned, retention == null, false);
  }

  static Topic<byte[]> ofBytes(String name, Duration retention) {
    return new Topic<>(name, bytes -> "", Codec.BYTES, retention, true);
  }

  /** The same topic, read and written as other values. */
  public <T> Topic<T> holding(Function<T, String> keyOfValue, Codec<T> values) {
    return new Topic<>(name, keyOfValue, values, retention, copartitioned, compacted, open);
  }

  Topic<V> alsoCompacted() {
    return new Topic<>(name, key, codec, retention, copartitioned, true, open);
  }

  Topic<V> openToOutsiders() {
    return new Topic<>(name, key, codec, retention, copartitioned, compacted, true);
  }

  /** Encodes a value, or refuses one that no broker with default settings would take. */
  public byte[] encode(V value) {
    byte[] bytes = codec.encode(value);
    if (bytes.length > MAX_RECORD_BYTES) {
      throw new InvalidInputException("", "The record for " + name + " would be over 900 KiB");
    }
    return bytes;
  }

  public V decode(byte @Nullable [] bytes) {
    if (bytes == null) {
      throw new InvalidInputException("", "The record has no value");
    }
    try {
      return codec.decode(bytes);
    } catch (InvalidInputException | KafkaException e) {
      throw e;
    } catch (RuntimeException e) {
      // Well-formed Avro can still hold what no writer of ours would, such as a load with no time.
      throw new SerializationException(
          "The value makes no sense on " + name + ": " + Text.shortened(e.toString()), e);
    }
  }

  public String keyOf(V value) {
    return key.apply(value);
  }

  public Map<String, String> brokerSettings() {
    Map<String, String> settings = new TreeMap<>();
    List<String> policies = new ArrayList<>();
    if (compacted) {
      policies.add(TopicConfig.CLEANUP_POLICY_COMPACT);
      // A reader that missed a tombstone while it was down would keep the key for ever.
      settings.put(TopicConfig.DELETE_RETENTION_MS_CONFIG, millisOf(Topics.INPUT_RETENTION));
    }
    if (retention != null) {
      policies.add(TopicConfig.CLEANUP_POLICY_DELETE);
      settings.put(TopicConfig.RETENTION_MS_CONFIG, millisOf(retention));
    }
    if (open) {
      // The broker then holds a record to its limit as it is unpacked. Otherwise a megabyte that
      // unpacks to a gigabyte would stop its reader, again after every restart.
      settings.put(TopicConfig.COMPRESSION_TYPE_CONFIG, "uncompressed");
    }
    settings.put(TopicConfig.CLEANUP_POLICY_CONFIG, String.join(",", policies));
    settings.put(TopicConfig.SEGMENT_MS_CONFIG, millisOf(SEGMENT));
    return settings;
  }

  private static String millisOf(Duration duration) {
    return String.valueOf(duration.toMillis());
  }
}
