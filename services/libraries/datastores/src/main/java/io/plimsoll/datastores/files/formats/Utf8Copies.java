package io.plimsoll.datastores.files.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.duckdb.DuckDbLockdown;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;

/** Temporary copies in UTF-8 of files in other encodings, most of which DuckDB cannot read. */
public final class Utf8Copies implements AutoCloseable {
  private static final int BUFFER_SIZE = 64 * 1024;

  private final Path folder;
  private final Map<String, DataFile> copies = new HashMap<>();

  /** The folder is created for the first copy, and removed on closing. */
  public Utf8Copies(Path folder) {
    this.folder = folder;
  }

  /** The file itself, if it needs no copy. */
  public DataFile of(DataFile file) throws IOException {
    if (file.type() == FileType.PARQUET || file.format().charset().equals(UTF_8)) {
      return file;
    }
    if (!copies.containsKey(file.name())) {
      copies.put(file.name(), copy(file));
    }
    return requireNonNull(copies.get(file.name()));
  }

  /** A statement that names the files themselves, and says what they need. */
  public String withOriginals(String sql) {
    String relative = DuckDbLiterals.below(folder, sql);
    return relative.equals(sql) ? sql : "-- Convert the files to UTF-8 first.\n" + relative;
  }

  @Override
  public void close() throws IOException {
    if (Files.exists(folder)) {
      PathUtils.deleteDirectory(folder);
    }
  }

  private DataFile copy(DataFile file) throws IOException {
    Path path = folder.resolve("./" + file.name()).normalize();
    try {
      Files.createDirectories(path.getParent());
    } catch (IOException e) {
      throw DuckDbLockdown.cannotSpill();
    }
    try (Writer out = Files.newBufferedWriter(path)) {
      return FileText.readBytes(
          file,
          bytes -> {
            Reader text = new InputStreamReader(bytes, file.format().charset().newDecoder());
            char[] buffer = new char[BUFFER_SIZE];
            for (int read = text.read(buffer); read >= 0; read = text.read(buffer)) {
              FileText.stopIfInterrupted();
              write(out, buffer, read);
            }
            return file.copiedTo(path);
          });
    }
  }

  /** A full disk is no fault of the file that is being read. */
  private static void write(Writer out, char[] buffer, int length) {
    try {
      out.write(buffer, 0, length);
      out.flush();
    } catch (IOException e) {
      throw new UnreadableException(
          "Plimsoll has no room for a copy of the files in UTF-8. Free space in its data folder.");
    }
  }
}
