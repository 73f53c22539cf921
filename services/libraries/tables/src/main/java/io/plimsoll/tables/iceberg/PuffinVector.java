package io.plimsoll.tables.iceberg;

import io.plimsoll.datastores.tables.Deletes;
import io.plimsoll.datastores.tables.TableFolder;
import io.plimsoll.tables.LibraryFailures;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.function.LongConsumer;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.deletes.PositionDeleteIndex;

/**
 * An Iceberg deletion vector, which is a part of a Puffin file.
 *
 * @param path below the datastore's root
 */
record PuffinVector(String path, long fileSize, long offset, int length, long rows)
    implements Deletes.Vector {
  static PuffinVector of(DeleteFile file, String path) {
    return new PuffinVector(
        path,
        file.fileSizeInBytes(),
        file.contentOffset(),
        Math.toIntExact(file.contentSizeInBytes()),
        file.recordCount());
  }

  @Override
  public void forEach(TableFolder folder, LongConsumer positions) throws IOException {
    try (RandomAccessFile file =
        new RandomAccessFile(folder.fetch(folder.unchanging(path, fileSize)).toFile(), "r")) {
      byte[] bytes = new byte[(int) Math.min(length, file.length())];
      file.seek(offset);
      file.readFully(bytes);
      // The library checks the bitmap against this.
      DeleteFile expected =
          FileMetadata.deleteFileBuilder(PartitionSpec.unpartitioned())
              .ofPositionDeletes()
              .withFormat(FileFormat.PUFFIN)
              .withPath(path)
              .withReferencedDataFile(path)
              .withFileSizeInBytes(fileSize)
              .withContentOffset(offset)
              .withContentSizeInBytes(length)
              .withRecordCount(rows)
              .build();
      PositionDeleteIndex.deserialize(bytes, expected).forEach(positions);
    } catch (RuntimeException e) {
      throw LibraryFailures.explained(e, folder);
    }
  }
}
