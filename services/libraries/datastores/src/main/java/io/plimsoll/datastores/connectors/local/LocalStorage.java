package io.plimsoll.datastores.connectors.local;

import io.plimsoll.datastores.UnreadableException;
import io.plimsoll.datastores.storage.Storage;
import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.storage.StorageView;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A folder on the local file system, whose files are read where they lie. */
public record LocalStorage(Path folder) implements Storage {
  /** Resolved each time, as the folder may be a link that now leads elsewhere. */
  @Override
  public Path localRoot() throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new UnreadableException(
          "The datastore's folder does not exist. Check its path, and that it is mounted.");
    }
    return folder.toRealPath();
  }

  @Override
  public StorageView view() throws IOException {
    return new View(localRoot(), folder);
  }

  private record View(Path path, Path asConfigured) implements StorageView {
    @Override
    public StorageEntry root() {
      return new Entry(path, path);
    }

    /** It neither sorts nor opens the other entries, of which a table's log has thousands. */
    @Override
    public List<StorageEntry> filesStartingWith(String folder, String start) throws IOException {
      Path named = path.resolve(folder);
      if (!Files.isDirectory(named) || !named.toRealPath().startsWith(path)) {
        return List.of();
      }
      try (DirectoryStream<Path> entries =
          Files.newDirectoryStream(named, it -> it.getFileName().toString().startsWith(start))) {
        return StreamSupport.stream(entries.spliterator(), false)
            .sorted()
            .<StorageEntry>map(it -> new Entry(path, it))
            .toList();
      } catch (DirectoryIteratorException e) {
        throw e.getCause();
      }
    }

    @Override
    public Optional<String> pathOf(String location) {
      String absolute = location.replaceFirst("^file:/+", "/") + "/";
      return Stream.of(path, asConfigured)
          .map(root -> root.toString().replaceFirst("/?$", "/"))
          .filter(absolute::startsWith)
          .map(root -> absolute.substring(root.length()).replaceFirst("/+$", ""))
          .findFirst();
    }

    @Override
    public List<StorageEntry> above() {
      return Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
          .<StorageEntry>map(parent -> new Entry(path, parent))
          .toList();
    }
  }

  private record Entry(Path root, Path localPath) implements StorageEntry {
    @Override
    public String path() {
      return root.relativize(localPath).toString();
    }

    @Override
    public boolean isFolder() {
      return Files.isDirectory(localPath);
    }

    @Override
    public boolean isFile() {
      return Files.isRegularFile(localPath);
    }

    @Override
    public Optional<StorageEntry> followLinks() throws IOException {
      return Optional.of(localPath.toRealPath())
          .filter(real -> real.startsWith(root))
          .map(this::at);
    }

    @Override
    public List<StorageEntry> list() throws IOException {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(localPath)) {
        return StreamSupport.stream(entries.spliterator(), false).sorted().map(this::at).toList();
      } catch (DirectoryIteratorException e) {
        throw e.getCause();
      }
    }

    /** Unlike {@link Files#exists}, it does not take a closed folder for an empty one. */
    @Override
    public Optional<StorageEntry> find(String relativePath) throws AccessDeniedException {
      Path path = localPath.resolve(relativePath);
      try {
        Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        return Optional.of(at(path));
      } catch (AccessDeniedException e) {
        throw e;
      } catch (IOException e) {
        return Optional.empty();
      }
    }

    @Override
    public long size() throws IOException {
      return Files.size(localPath);
    }

    @Override
    public Instant lastModified() throws IOException {
      return Files.getLastModifiedTime(localPath).toInstant();
    }

    @Override
    public InputStream open() throws IOException {
      return Files.newInputStream(localPath);
    }

    private StorageEntry at(Path path) {
      return new Entry(root, path);
    }
  }
}
