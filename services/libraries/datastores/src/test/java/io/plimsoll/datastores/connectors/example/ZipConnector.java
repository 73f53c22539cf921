package io.plimsoll.datastores.connectors.example;

import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.datastores.Connector;
import io.plimsoll.datastores.Datastore;
import io.plimsoll.datastores.DatastoreConfig;
import io.plimsoll.datastores.files.FileDatastore;
import io.plimsoll.datastores.storage.FilePart;
import io.plimsoll.datastores.storage.Storage;
import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.storage.StorageView;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A whole storage, from outside the main source: a zip archive, whose files DuckDB cannot open. */
public final class ZipConnector implements Connector {
  @Override
  public DatastoreKind kind() {
    return DatastoreKind.FILES;
  }

  @Override
  public List<String> urlPrefixes() {
    return List.of("jar:");
  }

  /** The archive's file system must be open. */
  @Override
  public Datastore open(DatastoreConfig config) {
    Path top = Path.of(URI.create(config.credentials().url()));
    return new FileDatastore(config, new Archive(top, config.spillFolder().resolve("staged")));
  }

  private record Archive(Path top, Path stagingFolder) implements Storage {
    @Override
    public Path localRoot() throws IOException {
      return Files.createDirectories(stagingFolder).toRealPath();
    }

    @Override
    public StorageView view() throws IOException {
      return new View(new Entry(top, localRoot()));
    }
  }

  private record View(StorageEntry root) implements StorageView {
    @Override
    public void stage(List<FilePart> parts) throws IOException {
      for (FilePart part : parts) {
        Path copy = part.file().localPath();
        Files.createDirectories(copy.getParent());
        Files.copy(((Entry) part.file()).inArchive(), copy, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }

  private record Entry(Path inArchive, Path stagingFolder) implements StorageEntry {
    @Override
    public String path() {
      return inArchive.normalize().toString().substring(1);
    }

    @Override
    public boolean isFolder() {
      return Files.isDirectory(inArchive);
    }

    @Override
    public boolean isFile() {
      return Files.isRegularFile(inArchive);
    }

    @Override
    public List<StorageEntry> list() throws IOException {
      try (Stream<Path> paths = Files.list(inArchive)) {
        return paths.sorted().map(this::at).toList();
      }
    }

    @Override
    public Optional<StorageEntry> find(String relativePath) {
      return Optional.of(inArchive.resolve(relativePath)).filter(Files::exists).map(this::at);
    }

    @Override
    public long size() throws IOException {
      return Files.size(inArchive);
    }

    @Override
    public Instant lastModified() throws IOException {
      return Files.getLastModifiedTime(inArchive).toInstant();
    }

    @Override
    public InputStream open() throws IOException {
      return Files.newInputStream(inArchive);
    }

    @Override
    public Path localPath() {
      return stagingFolder.resolve(path());
    }

    private StorageEntry at(Path path) {
      return new Entry(path, stagingFolder);
    }
  }
}
