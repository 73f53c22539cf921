package io.plimsoll.client;

import io.plimsoll.client.http.ServerAddress;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The servers that this user runs on this machine, each as a file {@code <home>/servers/<port>}, so
 * that a client needs no settings to reach one.
 */
public final class LocalServers {
  private final Path folder;

  /** A running server. */
  record Entry(URI url, String token) {
    int port() {
      return ServerAddress.portOf(url);
    }
  }

  public LocalServers(Path home) {
    this.folder = home.resolve("servers");
  }

  /** {@code PLIMSOLL_HOME}, or else {@code .plimsoll} in the user's home folder. */
  public static Path home(Map<String, String> env) {
    String chosen = env.getOrDefault("PLIMSOLL_HOME", "");
    if (!chosen.isBlank()) {
      return Path.of(chosen);
    }
    String user = env.getOrDefault("HOME", "");
    return Path.of(user.isBlank() ? System.getProperty("user.home") : user, ".plimsoll");
  }

  /**
   * Tells this user's clients about this process's server, until the result is closed or the
   * process ends.
   *
   * @throws UncheckedIOException if the home cannot be written
   */
  public Closeable announce(URI url, String token) {
    Properties entry = new Properties();
    entry.setProperty("url", url.toString());
    entry.setProperty("token", token);
    entry.setProperty("pid", Long.toString(ProcessHandle.current().pid()));
    Path file = folder.resolve(Integer.toString(ServerAddress.portOf(url)));
    try {
      Files.createDirectories(folder, ownerOnly(folder, "rwx------"));
      Path draft = Files.createTempFile(folder, ".", ".draft", ownerOnly(folder, "rw-------"));
      try (Writer writer = Files.newBufferedWriter(draft)) {
        entry.store(writer, null);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file, e);
    }
    return () -> {
      // The port is free before this runs, so a successor may already own the file.
      if (entry.equals(load(file))) {
        Files.deleteIfExists(file);
      }
    };
  }

  /** The entries whose process is alive, by port. */
  SortedMap<Integer, Entry> live() {
    SortedMap<Integer, Entry> live = new TreeMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Entry entry = ifAlive(load(file));
        if (entry != null && file.endsWith(Integer.toString(entry.port()))) {
          live.put(entry.port(), entry);
        }
      }
      return live;
    } catch (IOException e) {
      return live;
    }
  }

  private static @Nullable Entry ifAlive(Properties entry) {
    try {
      URI url = URI.create(entry.getProperty("url", ""));
      boolean alive = ProcessHandle.of(Long.parseLong(entry.getProperty("pid", ""))).isPresent();
      return alive && url.getHost() != null ? new Entry(url, entry.getProperty("token", "")) : null;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  /** A file that is gone or damaged is empty: it must not hide the other servers. */
  private static Properties load(Path file) {
    try (Reader reader = Files.newBufferedReader(file)) {
      Properties entry = new Properties();
      entry.load(reader);
      return entry;
    } catch (IOException | IllegalArgumentException e) {
      return new Properties();
    }
  }

  /** The attributes that give a new file these permissions, where its file system has any. */
  public static FileAttribute<?>[] ownerOnly(Path file, String permissions) {
    if (!file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return new FileAttribute<?>[0];
    }
    return new FileAttribute<?>[] {
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
    };
  }
}
