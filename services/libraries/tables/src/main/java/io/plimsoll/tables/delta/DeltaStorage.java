package io.plimsoll.tables.delta;

import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.tables.TableFolder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lets Delta Kernel read a table's folder, and write nothing. */
final class DeltaStorage implements FileIO {
  /** What Kernel is told the table's path is, so that it need not escape the real one. */
  static final String TABLE = "plimsoll:/table";

  private final TableFolder folder;
  private final Map<String, StorageEntry> listed = new HashMap<>();

  DeltaStorage(TableFolder folder) {
    this.folder = folder;
  }

  /** The file that Kernel has a path for. */
  StorageEntry entryAt(String path) throws IOException {
    StorageEntry known = listed.get(path);
    if (known != null) {
      return known;
    }
    String below =
        path.startsWith(TABLE + "/")
            ? folder.resolve(path.substring(TABLE.length() + 1))
            : folder.locate(path);
    return folder.find(below).orElseThrow(() -> missing(path));
  }

  @Override
  public CloseableIterator<FileStatus> listFrom(String first) throws IOException {
    int slash = first.lastIndexOf('/');
    List<FileStatus> files = new ArrayList<>();
    for (StorageEntry file : folder.list(first.substring(TABLE.length() + 1, slash), "")) {
      String path = first.substring(0, slash + 1) + file.name();
      if (path.compareTo(first) >= 0) {
        listed.put(path, file);
        files.add(FileStatus.of(path, file.size(), file.lastModified().toEpochMilli()));
      }
    }
    return Utils.toCloseableIterator(files.iterator());
  }

  @Override
  public FileStatus getFileStatus(String path) throws IOException {
    StorageEntry file = entryAt(path);
    return FileStatus.of(path, file.size(), file.lastModified().toEpochMilli());
  }

  @Override
  public String resolvePath(String path) {
    return path;
  }

  @Override
  public InputFile newInputFile(String path, long size) {
    return new InputFile() {
      @Override
      public long length() throws IOException {
        return entryAt(path).size();
      }

      @Override
      public String path() {
        return path;
      }

      @Override
      public SeekableInputStream newStream() throws IOException {
        return new LocalStream(new RandomAccessFile(folder.fetch(entryAt(path)).toFile(), "r"));
      }
    };
  }

  @Override
  public Optional<String> getConf(String key) {
    return Optional.empty();
  }

  @Override
  public boolean mkdirs(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public OutputFile newOutputFile(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean delete(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void copyFileAtomically(String from, String to, boolean overwrite) {
    throw new UnsupportedOperationException();
  }

  /** Kernel knows a file that may be missing by the one type, and Plimsoll by the other. */
  private static IOException missing(String path) {
    IOException failure = new FileNotFoundException(path);
    failure.initCause(new NoSuchFileException(path));
    return failure;
  }

  private static final class LocalStream extends SeekableInputStream {
    private final RandomAccessFile file;

    LocalStream(RandomAccessFile file) {
      this.file = file;
    }

    @Override
    public long getPos() throws IOException {
      return file.getFilePointer();
    }

    @Override
    public void seek(long position) throws IOException {
      file.seek(position);
    }

    @Override
    public void readFully(byte[] bytes, int offset, int length) throws IOException {
      file.readFully(bytes, offset, length);
    }

    @Override
    public int read() throws IOException {
      return file.read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return file.read(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
