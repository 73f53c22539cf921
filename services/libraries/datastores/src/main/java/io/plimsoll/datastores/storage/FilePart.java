package io.plimsoll.datastores.storage;

/** The bytes of a file from one offset up to another, which may lie beyond its ends. */
public record FilePart(StorageEntry file, long from, long to) {
  public static FilePart all(StorageEntry file) {
    return new FilePart(file, 0, Long.MAX_VALUE);
  }
}
