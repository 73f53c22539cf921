package io.plimsoll.wire.codecs;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.plimsoll.schemas.registry.RegistryUnavailableException;
import java.nio.ByteBuffer;
import java.util.function.Function;

/**
 * An encoding of values. Decoding validates: bad bytes raise an exception whose message is a reason
 * that can be shown, and only a {@link RegistryUnavailableException} is not the bytes' fault.
 */
public record Codec<V>(Function<V, byte[]> encoder, Function<byte[], V> decoder) {
  public static final Codec<Long> LONG =
      new Codec<>(
          value -> ByteBuffer.allocate(Long.BYTES).putLong(value).array(),
          bytes -> ByteBuffer.wrap(bytes).getLong());

  public static final Codec<byte[]> BYTES = new Codec<>(bytes -> bytes, bytes -> bytes);

  public byte[] encode(V value) {
    return encoder.apply(value);
  }

  public V decode(byte[] bytes) {
    return decoder.apply(bytes);
  }

  /** Remembers what the latest bytes decoded to. The values must never change. */
  public Codec<V> caching(int mostBytes) {
    Cache<ByteBuffer, V> values =
        Caffeine.newBuilder()
            .maximumWeight(mostBytes)
            .<ByteBuffer, V>weigher((bytes, value) -> bytes.capacity())
            .executor(Runnable::run)
            .build();
    return new Codec<>(
        encoder, bytes -> values.get(ByteBuffer.wrap(bytes), unseen -> decode(bytes)));
  }

  public <T> Codec<T> mapped(Function<T, V> to, Function<V, T> from) {
    return new Codec<>(to.andThen(encoder), decoder.andThen(from));
  }
}
