package io.plimsoll.app.serve;

import static io.plimsoll.client.LocalServers.ownerOnly;

import io.plimsoll.core.input.InvalidInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/** The folder in which a server keeps everything. One process holds it at a time. */
public final class DataFolder implements AutoCloseable {
  public static final String LOCK_FILE = "lock";

  /** The names of all that a server keeps here. */
  private static final Pattern OWN =
      Pattern.compile(
          "lock|admin-token|instance-id|kafka-layout|kafka|streams|spill|catalog\\.db(-\\w+)?");

  private static final Set<PosixFilePermission> OWNERS =
      PosixFilePermissions.fromString("rwx------");

  private final Path path;
  private final FileChannel lock;

  private DataFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Takes the folder, makes it private and clears what a killed process had spilled. */
  public static DataFolder open(Path path) {
    try {
      Files.createDirectories(path, ownerOnly(path, "rwx------"));
      FileChannel lock =
          FileChannel.open(
              path.resolve(LOCK_FILE), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        throw new InvalidInputException(
            "",
            "Another Plimsoll is using the data folder "
                + path
                + ": stop it, or choose another with --data-dir.");
      }
      clearSpill(path.resolve("spill"));
      makePrivate(path);
      return new DataFolder(path, lock);
    } catch (IOException e) {
      throw new InvalidInputException(
          "", "The data folder " + path + " cannot be written to: choose another with --data-dir.");
    }
  }

  public Path path() {
    return path;
  }

  Path tokenFile() {
    return path.resolve("admin-token");
  }

  String adminToken() {
    byte[] random = new byte[24];
    new SecureRandom().nextBytes(random);
    return readOrCreate(tokenFile(), HexFormat.of().formatHex(random));
  }

  /** Names this folder's process to Kafka, the same after every restart. */
  String instanceId() {
    return readOrCreate(path.resolve("instance-id"), UUID.randomUUID().toString());
  }

  /**
   * Refuses a cluster, prefix or partition count other than the one that this folder's state came
   * from.
   */
  void requireSame(String current) {
    String recorded = readOrCreate(path.resolve("kafka-layout"), current);
    if (!recorded.equals(current)) {
      throw new InvalidInputException(
          "",
          "Kafka has changed under the data folder %s: it was (%s) and is now (%s). Undo the change, or start afresh with another --data-dir."
              .formatted(path, recorded, current));
    }
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The folder itself stays, since it may be a link to another disk. */
  private static void clearSpill(Path spill) throws IOException {
    if (Files.isDirectory(spill)) {
      try (DirectoryStream<Path> datastores = Files.newDirectoryStream(spill, "of-*")) {
        for (Path left : datastores) {
          Utils.delete(left.toFile());
        }
      }
    }
  }

  /**
   * A folder that also holds other things, such as a home folder, keeps its own permissions and
   * theirs. The launcher's umask covers the files that are made later.
   */
  private static void makePrivate(Path folder) throws IOException {
    if (!isPosix(folder)) {
      return;
    }
    List<Path> entries;
    try (Stream<Path> listed = Files.list(folder)) {
      entries = listed.toList();
    }
    List<Path> own =
        entries.stream().filter(it -> OWN.matcher(it.getFileName().toString()).matches()).toList();
    for (Path entry : own) {
      try (Stream<Path> files = Files.walk(entry)) {
        files.filter(it -> !Files.isSymbolicLink(it)).forEach(DataFolder::restrictToOwner);
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }
    if (own.size() == entries.size()) {
      restrictToOwner(folder);
    }
  }

  private static void restrictToOwner(Path file) {
    try {
      Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
      if (permissions.retainAll(OWNERS)) {
        Files.setPosixFilePermissions(file, permissions);
      }
    } catch (IOException e) {
      // It is another user's, as a mounted volume is, and shared with this one on purpose.
    }
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  /** The file's one line, which is {@code initial} from now on if there is none yet. */
  private static String readOrCreate(Path file, String initial) {
    try {
      String kept = Files.exists(file) ? Files.readString(file).strip() : "";
      if (!kept.isEmpty()) {
        return kept;
      }
      Files.deleteIfExists(file);
      Files.writeString(
          Files.createFile(file, ownerOnly(file, "rw-------")),
          initial + "\n",
          StandardOpenOption.SYNC);
      return initial;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
