package io.plimsoll.wire.topics;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.wire.codecs.Codec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/**
 * One topic.
 *
 * @param retention how long records are kept; null for as long as no later one replaces them
 * @param copartitioned whether it must have as many partitions as the others, for a container's
 *     records to meet in one task
 * @param compacted whether a record replaces the earlier ones with its key
 */
public record Topic<V>(
    String name,
    Function<V, String> key,
    Codec<V> codec,
    @Nullable Duration retention,
    boolean copartitioned,
    boolean compacted) {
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
    this(name, key, codec, retention, copartitioned, retention == null);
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
    return codec.decode(bytes);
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
    settings.put(TopicConfig.CLEANUP_POLICY_CONFIG, String.join(",", policies));
    settings.put(TopicConfig.SEGMENT_MS_CONFIG, millisOf(SEGMENT));
    return settings;
  }

  private static String millisOf(Duration duration) {
    return String.valueOf(duration.toMillis());
  }
}
