package io.plimsoll.tables.iceberg;

import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.tables.TableFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Files;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/**
 * Lets Iceberg's library read a table's files, and write nothing.
 *
 * @param location where the metadata says that the table is. What it places below that is looked
 *     for below the folder, since a table may have been copied, or be mounted elsewhere.
 */
record IcebergStorage(TableFolder folder, String location) implements FileIO {
  /** Below the datastore's root. */
  String pathOf(String file) {
    String start = location.endsWith("/") ? location : location + "/";
    return file.startsWith(start)
        ? folder.resolve(file.substring(start.length()))
        : folder.locate(file);
  }

  void fetchAhead(List<ManifestFile> manifests) throws IOException {
    List<StorageEntry> files = new ArrayList<>();
    for (ManifestFile manifest : manifests) {
      files.add(folder.unchanging(pathOf(manifest.path()), manifest.length()));
    }
    folder.fetchAhead(files);
  }

  @Override
  public InputFile newInputFile(String file) {
    try {
      String path = pathOf(file);
      return local(folder.find(path).orElseThrow(() -> new NoSuchFileException(path)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public InputFile newInputFile(String file, long length) {
    try {
      return local(folder.unchanging(pathOf(file), length));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public OutputFile newOutputFile(String file) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void deleteFile(String file) {
    throw new UnsupportedOperationException();
  }

  private InputFile local(StorageEntry file) throws IOException {
    return Files.localInput(folder.fetch(file).toFile());
  }
}
