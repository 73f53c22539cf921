package io.plimsoll.datastores.files.formats;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.containers.FileFormat;
import io.plimsoll.core.input.Text;
import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.storage.StorageEntry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file of rows.
 *
 * @param name its path below the root, for messages
 * @param stored with no link in its path
 * @param format what its container's settings say of it
 * @param copy where its text is in UTF-8, if it is stored in another encoding
 */
public record DataFile(
    String name,
    StorageEntry stored,
    FileType type,
    Compression compression,
    FileFormat format,
    @Nullable Path copy) {
  private static final Pattern EXTENSION =
      Pattern.compile("[^/]\\.([a-z][a-z0-9]*~?|(?<=\\.(?:csv|tsv|json|jsonl|parquet)\\.)[^./]+)$");
  private static final int SNIFFED_BYTES = 512;

  /** As far as its name and its settings tell. */
  public static DataFile of(String name, StorageEntry stored, FileFormat format) {
    return new DataFile(
        name,
        stored,
        FileType.of(requireNonNullElse(format.type(), extensionOf(name))).orElse(FileType.CSV),
        Compression.of(name.toLowerCase(Locale.ROOT)),
        format,
        null);
  }

  /** With the type and the compression of its first bytes, if its name tells no type. */
  public DataFile identified() throws IOException {
    if (hasKnownType(name)) {
      return this;
    }
    Compression packed;
    try (InputStream bytes = stored.open()) {
      packed = Compression.ofContent(bytes.readNBytes(2));
    }
    DataFile file = new DataFile(name, stored, type, packed, format, null);
    if (format.type() != null) {
      return file;
    }
    byte[] start = FileText.readBytes(file, bytes -> bytes.readNBytes(SNIFFED_BYTES));
    FileType found = FileType.ofContent(start, format.charset()).orElseThrow(this::notRows);
    return new DataFile(name, stored, found, packed, format, null);
  }

  public static boolean hasKnownType(String name) {
    return FileType.of(extensionOf(name)).isPresent();
  }

  /** In lower case, without {@code .gz} or the like. Empty if there is none. */
  public static String extensionOf(String name) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    Matcher extension = EXTENSION.matcher(Compression.of(lowerCase).withoutSuffix(lowerCase));
    return extension.find() ? extension.group(1) : "";
  }

  /** Whether the type that is given, or else its extension, is one of these. */
  public boolean isA(String... extensions) {
    return List.of(extensions).contains(requireNonNullElse(format.type(), extensionOf(name)));
  }

  /** Whether only its content tells its type. */
  public boolean isUnlabelled() {
    return format.type() == null && !hasKnownType(name);
  }

  /** Whether two files can be parts of one table, as orders.csv and orders.csv.bak cannot. */
  public boolean isLike(DataFile other) {
    String own = extensionOf(name);
    String others = extensionOf(other.name);
    return type == other.type
        && (own.equals(others)
            || (format.type() != null && !(hasKnownType(name) && hasKnownType(other.name)))
            || (own.isEmpty() && hasKnownType(other.name))
            || (others.isEmpty() && hasKnownType(name))
            || (hasKnownType(name) && FileType.of(own).equals(FileType.of(others))));
  }

  /** A failure whose sentence starts with this file's name. */
  public UnreadableException failure(String problem) {
    return new UnreadableException(Text.quoted(name) + " " + problem);
  }

  public UnreadableException notRows() {
    return failure(
        "does not look like CSV, JSON or Parquet. If it is, give file_format its type and any"
            + " encoding. Otherwise leave it out with a glob such as orders/*.csv.");
  }

  /** Where DuckDB reads it, once it is staged. */
  public Path localPath() {
    return copy == null ? stored.localPath() : copy;
  }

  DataFile copiedTo(Path path) {
    return new DataFile(name, stored, type, Compression.NONE, format, path);
  }

  InputStream open() throws IOException {
    return copy == null ? stored.open() : Files.newInputStream(copy);
  }

  public long size() throws IOException {
    return copy == null ? stored.size() : Files.size(copy);
  }

  /** Exactly these files, as DuckDB's functions take them. */
  public static String sqlList(List<DataFile> files) {
    return DuckDbLiterals.paths(files.stream().map(DataFile::localPath).toList());
  }
}
