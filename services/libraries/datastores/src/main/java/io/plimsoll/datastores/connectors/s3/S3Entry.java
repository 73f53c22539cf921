package io.plimsoll.datastores.connectors.s3;

import static java.util.Objects.requireNonNull;

import io.plimsoll.datastores.storage.FilePart;
import io.plimsoll.datastores.storage.StorageEntry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * An object, or a folder.
 *
 * @param key a folder's ends in a slash, unless it is empty
 * @param object null for a folder
 */
record S3Entry(S3View view, String path, String key, @Nullable S3Object object)
    implements StorageEntry {
  @Override
  public boolean isFolder() {
    return object == null;
  }

  @Override
  public boolean isFile() {
    return object != null;
  }

  @Override
  public List<StorageEntry> list() throws IOException {
    return entries(view.listings().of(key));
  }

  @Override
  public void listAhead() throws IOException {
    view.listings().listDeep(key);
  }

  @Override
  public Optional<StorageEntry> find(String relativePath) throws IOException {
    Optional<StorageEntry> found = Optional.of(this);
    for (String name : relativePath.split("/", -1)) {
      if (found.isPresent() && !name.isEmpty() && !name.equals(".")) {
        S3Entry folder = (S3Entry) found.get();
        found =
            folder.isFile()
                ? Optional.empty()
                : folder.entries(view.listings().named(folder.key, name)).stream().findFirst();
      }
    }
    return found;
  }

  @Override
  public long size() {
    return requireNonNull(object).size();
  }

  @Override
  public Instant lastModified() {
    return requireNonNull(object).lastModified();
  }

  /** Stages what is read as it goes, each time about as much again as before. */
  @Override
  public InputStream open() throws IOException {
    view.stage(List.of(new FilePart(this, 0, 0)));
    FileChannel staged = FileChannel.open(localPath());
    return new ProxyInputStream(Channels.newInputStream(staged)) {
      @Override
      protected void beforeRead(int bytes) throws IOException {
        long end = Long.highestOneBit(staged.position() + bytes) * 2;
        view.stage(List.of(new FilePart(S3Entry.this, staged.position(), end)));
      }
    };
  }

  @Override
  public Path localPath() {
    return view.localPathOf(object);
  }

  List<StorageEntry> entries(NavigableMap<String, Optional<S3Object>> names) {
    List<StorageEntry> entries = new ArrayList<>();
    names.forEach(
        (name, found) ->
            entries.add(
                new S3Entry(
                    view,
                    path.isEmpty() && !name.isEmpty() ? name : path + "/" + name,
                    key + name + (found.isEmpty() ? "/" : ""),
                    found.orElse(null))));
    return entries;
  }
}
