package io.plimsoll.datastores.connectors.s3;

import io.plimsoll.datastores.storage.FilePart;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A sparse file as long as an object, which has those of its blocks that were asked for. */
final class StagedObject {
  private static final int BLOCK_BYTES = 4 * 1024;

  /** A gap of so many blocks costs less to fetch than another request does. */
  private static final int BRIDGED_BLOCKS = 16;

  /** A request that breaks off starts again, so none is for more than 16 MiB. */
  private static final int MAX_BLOCKS_AT_ONCE = 4 * 1024;

  /** These two are the {@link StagingArea}'s, under its lock. */
  int holders;

  long reserved;

  private final S3Object object;
  private final Path path;
  private final BitSet present = new BitSet();
  private final ReentrantLock lock = new ReentrantLock();

  StagedObject(S3Object object, Path path) {
    this.object = object;
    this.path = path;
  }

  S3Object object() {
    return object;
  }

  Path path() {
    return path;
  }

  /** False too while some are being fetched. */
  boolean has(List<FilePart> parts) {
    if (!lock.tryLock()) {
      return false;
    }
    try {
      return Files.exists(path) && missingOf(parts).isEmpty();
    } finally {
      lock.unlock();
    }
  }

  /** Fetches the blocks of these parts that are missing. */
  void fill(List<FilePart> parts, Bucket bucket, StagingArea area)
      throws IOException, InterruptedException {
    lock.lockInterruptibly();
    try {
      if (!Files.exists(path)) {
        // It may have been there, and been cleaned away.
        area.reserve(this, -(long) present.cardinality() * BLOCK_BYTES);
        present.clear();
        Files.createDirectories(path.getParent());
      }
      fetch(missingOf(parts), bucket, area);
    } finally {
      lock.unlock();
    }
  }

  private BitSet missingOf(List<FilePart> parts) {
    BitSet blocks = new BitSet();
    for (FilePart part : parts) {
      long from = Math.max(0, part.from());
      long to = Math.min(object.size(), part.to());
      if (from < to) {
        blocks.set(
            Math.toIntExact(from / BLOCK_BYTES), Math.toIntExact((to - 1) / BLOCK_BYTES + 1));
      }
    }
    blocks.andNot(present);
    return blocks;
  }

  private void fetch(BitSet missing, Bucket bucket, StagingArea area) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.setLength(object.size());

      for (int first = missing.nextSetBit(0); first >= 0; ) {
        int end = Math.min(endOfRun(missing, first), first + MAX_BLOCKS_AT_ONCE);
        long from = (long) first * BLOCK_BYTES;
        long bytes = (long) (end - first) * BLOCK_BYTES;
        area.reserve(this, bytes);
        try {
          bucket.fetch(object, from, Math.min(object.size(), from + bytes), file.getChannel());
          present.set(first, end);
        } finally {
          if (!present.get(first)) {
            area.reserve(this, -bytes);
          }
        }
        first = missing.nextSetBit(end);
      }
    }
  }

  /** A run bridges short gaps, but no block that another reading may be using. */
  private int endOfRun(BitSet missing, int first) {
    int end = missing.nextClearBit(first);
    int next = missing.nextSetBit(end);
    while (next >= 0 && next - end <= BRIDGED_BLOCKS && present.get(end, next).isEmpty()) {
      end = missing.nextClearBit(next);
      next = missing.nextSetBit(end);
    }
    return end;
  }
}
