package io.plimsoll.datastores.connectors.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.duckdb.DuckDbLockdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * Local copies of objects, within a limit of bytes. A copy is of one version, so it never goes
 * stale. The one that has been unused for longest makes way first.
 */
final class StagingArea {
  private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{N}=._%+ :-]|^\\.(?=\\.?$)");
  private static final int MAX_NAME_BYTES = 255;

  private final Path folder;
  private final long limit;
  private final Map<Path, StagedObject> copies = new LinkedHashMap<>(16, 0.75f, true);
  private @Nullable Path realFolder;
  private long used;

  StagingArea(Path folder, long limit) {
    this.folder = folder;
    this.limit = limit;
  }

  /** The first call removes what an earlier process left. */
  synchronized Path folder() {
    if (realFolder == null) {
      try {
        clear();
        realFolder = Files.createDirectories(folder).toRealPath();
      } catch (IOException e) {
        throw DuckDbLockdown.cannotSpill();
      }
    }
    return realFolder;
  }

  /** Below a folder for its version, since a SELECT may ask for the key's folders and name. */
  Path pathOf(S3Object object) {
    Path path = folder().resolve(versionOf(object));
    for (String name : object.key().split("/", -1)) {
      path = path.resolve(asFileName(name));
    }
    return path;
  }

  static String versionOf(S3Object object) {
    String version = String.join("\n", object.key(), object.eTag(), object.size().toString());
    return UUID.nameUUIDFromBytes(version.getBytes(UTF_8)).toString();
  }

  /** Escaped as Hive does. Of a name that is too long, the end is kept. */
  private static String asFileName(String name) {
    String safe =
        UNSAFE
            .matcher(name)
            .replaceAll(
                it ->
                    HexFormat.of()
                        .withPrefix("%")
                        .withUpperCase()
                        .formatHex(it.group().getBytes(UTF_8)));
    return safe.getBytes(UTF_8).length > MAX_NAME_BYTES
        ? safe.replaceAll("(?s).*?(.{1,60})$", "_$1")
        : safe;
  }

  /** Keeps an object's copy until it is {@link #release}d. */
  synchronized StagedObject hold(S3Object object) {
    StagedObject copy =
        copies.computeIfAbsent(pathOf(object), path -> new StagedObject(object, path));
    copy.holders++;
    return copy;
  }

  synchronized void release(StagedObject copy) {
    copy.holders--;
  }

  /** Makes room for more bytes of a copy. A negative number gives room back. */
  synchronized void reserve(StagedObject copy, long bytes) throws IOException {
    Iterator<StagedObject> oldest = copies.values().iterator();
    while (used + bytes > limit && oldest.hasNext()) {
      StagedObject other = oldest.next();
      if (other.holders == 0) {
        delete(folder().resolve(versionOf(other.object())));
        used -= other.reserved;
        oldest.remove();
      }
    }
    if (used + bytes > limit) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT,
              "The readings under way need more than %,d MiB of objects at once. Raise s3.staging-mib, or filter the checks by a partition.",
              limit >> 20));
    }
    used += bytes;
    copy.reserved += bytes;
  }

  synchronized void clear() throws IOException {
    delete(folder);
  }

  private static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      PathUtils.deleteDirectory(folder);
    }
  }
}
