package io.plimsoll.app;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.Timer;
import java.util.TimerTask;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/**
 * The temporary folder that the launcher makes for one process. The process locks a file in it, so
 * a folder whose lock is free was left by a process that was killed.
 */
final class TemporaryFolder {

  private static final String PREFIX = "plimsoll-tmp.";
  private static final String LOCK_FILE = "lock";

  /** How long a process may take to lock its folder. */
  private static final Duration STARTING = Duration.ofMinutes(10);

  private final Path folder;
  private final FileChannel lock;

  private TemporaryFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /** Holds the folder until the process ends, and removes abandoned ones beside it. */
  static void claim() {
    Path folder = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    Path parent = folder.getParent();
    if (parent == null || !folder.getFileName().toString().startsWith(PREFIX)) {
      return;
    }
    try {
      // Other processes must never see the lock file before it is locked.
      Path draft = folder.resolve(LOCK_FILE + ".new");
      FileChannel lock =
          FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      lock.lock();
      Files.move(draft, folder.resolve(LOCK_FILE));
      new TemporaryFolder(folder, lock).keepUntilExit();
      try (DirectoryStream<Path> all = Files.newDirectoryStream(parent, PREFIX + "????????")) {
        for (Path other : all) {
          if (!other.equals(folder)) {
            removeIfAbandoned(other, Files.getOwner(folder));
          }
        }
      }
    } catch (IOException e) {
      System.err.println("Old temporary files in " + parent + " cannot be cleared: " + e);
    }
  }

  private void keepUntilExit() {
    // The JVM deletes these after all shutdown hooks, the last one registered first.
    folder.toFile().deleteOnExit();
    Runtime.getRuntime().addShutdownHook(new Thread(this::deleteContentsOnExit));
    // The system's cleaner removes what has not been used for days.
    long hour = Duration.ofHours(1).toMillis();
    new Timer("temporary-folder", true)
        .schedule(
            new TimerTask() {
              @Override
              public void run() {
                touch();
              }
            },
            hour,
            hour);
  }

  /** Through the channel: closing any other descriptor of the file would release the lock. */
  private void touch() {
    try {
      lock.write(ByteBuffer.allocate(1), 0);
    } catch (IOException e) {
      // The next hour will do as well.
    }
  }

  private void deleteContentsOnExit() {
    try (Stream<Path> contents = Files.walk(folder)) {
      contents.forEach(it -> it.toFile().deleteOnExit());
    } catch (IOException | UncheckedIOException e) {
      // The next process removes the rest.
    }
  }

  private static void removeIfAbandoned(Path other, UserPrincipal user) {
    try {
      if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
          && Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(user)
          && isAbandoned(other)) {
        Utils.delete(other.toFile());
      }
    } catch (IOException e) {
      // Another process is removing it.
    }
  }

  private static boolean isAbandoned(Path other) throws IOException {
    if (!Files.exists(other.resolve(LOCK_FILE))) {
      return Files.getLastModifiedTime(other).toInstant().isBefore(Instant.now().minus(STARTING));
    }
    try (FileChannel theirs =
        FileChannel.open(other.resolve(LOCK_FILE), StandardOpenOption.WRITE)) {
      return theirs.tryLock() != null;
    }
  }
}
