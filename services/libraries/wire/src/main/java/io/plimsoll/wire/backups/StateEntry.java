package io.plimsoll.wire.backups;

import io.plimsoll.wire.avro.StateEntryMessage;
import java.nio.ByteBuffer;

/**
 * One key of a store, with its value as the store holds it.
 *
 * @param owner the key whose partition the entry lives on: mostly a container's name
 */
public record StateEntry(String store, String owner, String key, ByteBuffer value) {
  /** What the entries of one record may take, unless there is only one. */
  public static final int PAGE_BYTES = 768 * 1024;

  private static final int FRAMING_BYTES = 16;

  public StateEntry(String store, String owner, String key, byte[] value) {
    this(store, owner, key, ByteBuffer.wrap(value));
  }

  public byte[] bytes() {
    byte[] bytes = new byte[value.remaining()];
    value.duplicate().get(bytes);
    return bytes;
  }

  /** No less than it takes in a record. */
  public int size() {
    return FRAMING_BYTES + store.length() + 3 * (owner.length() + key.length()) + value.remaining();
  }

  StateEntryMessage toAvro() {
    return new StateEntryMessage(store, owner, key, value.duplicate());
  }

  static StateEntry fromAvro(StateEntryMessage message) {
    return new StateEntry(
        message.getStore(), message.getOwner(), message.getKey(), message.getValue());
  }
}
