package io.plimsoll.datastores.connectors.s3;

import static java.util.Objects.requireNonNull;

import io.plimsoll.datastores.duckdb.DuckDbLiterals;
import io.plimsoll.datastores.storage.FilePart;
import io.plimsoll.datastores.storage.StorageEntry;
import io.plimsoll.datastores.storage.StorageView;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A bucket as one reading has listed it. */
final class S3View implements StorageView {
  private static final Pattern STAGED_FILE =
      Pattern.compile("'[^']*/objects/(\\p{XDigit}{8}-[-\\p{XDigit}]{27})/[^']*'");

  private final Bucket bucket;
  private final StagingArea staging;
  private final ExecutorService fetchers;
  private final Listings listings;

  /** By their versions. */
  private final Map<String, StagedObject> held = new HashMap<>();

  S3View(Bucket bucket, StagingArea staging, ExecutorService fetchers) {
    this.bucket = bucket;
    this.staging = staging;
    this.fetchers = fetchers;
    this.listings = new Listings(bucket);
  }

  @Override
  public StorageEntry root() {
    return new S3Entry(this, "", bucket.prefix(), null);
  }

  @Override
  public List<StorageEntry> above() {
    String prefix = bucket.prefix();
    return IntStream.range(0, prefix.length())
        .filter(end -> end == 0 || prefix.charAt(end - 1) == '/')
        .<StorageEntry>mapToObj(end -> new S3Entry(this, "..", prefix.substring(0, end), null))
        .toList();
  }

  @Override
  public Optional<StorageEntry> file(String path) throws IOException {
    return bucket.head(bucket.prefix() + path).map(it -> new S3Entry(this, path, it.key(), it));
  }

  @Override
  public StorageEntry unchangingFile(String path, long size) {
    String key = bucket.prefix() + path;
    return new S3Entry(this, path, key, S3Object.builder().key(key).size(size).build());
  }

  @Override
  public List<StorageEntry> filesStartingWith(String folder, String start) throws IOException {
    S3Entry named = new S3Entry(this, folder, bucket.prefix() + folder + "/", null);
    return named.entries(listings.startingWith(named.key(), start)).stream()
        .filter(StorageEntry::isFile)
        .toList();
  }

  @Override
  public Optional<String> pathOf(String location) {
    String root = bucket.urlOf(bucket.prefix());
    return Optional.of(location.replaceFirst("^s3[an]:", "s3:") + "/")
        .filter(url -> url.startsWith(root))
        .map(url -> url.substring(root.length()).replaceFirst("/+$", ""));
  }

  @Override
  public String locationOf(String path) {
    return bucket.urlOf(bucket.prefix() + path);
  }

  @Override
  public boolean leavesHoles() {
    return true;
  }

  /** Only a few objects are queued at a time, so that other readings get their turns. */
  @Override
  public void stage(List<FilePart> parts) throws IOException {
    Map<StagedObject, List<FilePart>> byObject = new LinkedHashMap<>();
    parts.forEach(
        part -> byObject.computeIfAbsent(hold(part.file()), it -> new ArrayList<>()).add(part));
    byObject.entrySet().removeIf(object -> object.getKey().has(object.getValue()));
    Deque<Future<?>> fetches = new ArrayDeque<>();
    try {
      for (Map.Entry<StagedObject, List<FilePart>> object : byObject.entrySet()) {
        if (fetches.size() == S3Storage.REQUESTS_AT_ONCE) {
          fetches.element().get();
          fetches.remove();
        }
        fetches.add(fetchers.submit(() -> fill(object.getKey().object(), object.getValue())));
      }
      for (Future<?> fetch : fetches) {
        fetch.get();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    } finally {
      fetches.forEach(fetch -> fetch.cancel(true));
    }
  }

  @Override
  public String portable(String sql) {
    return STAGED_FILE
        .matcher(sql)
        .replaceAll(
            path -> {
              StagedObject copy = held.get(path.group(1));
              return Matcher.quoteReplacement(
                  copy == null
                      ? path.group()
                      : DuckDbLiterals.text(bucket.urlOf(copy.object().key())));
            });
  }

  @Override
  public void close() {
    held.values().forEach(staging::release);
  }

  Listings listings() {
    return listings;
  }

  Path localPathOf(@Nullable S3Object object) {
    return object == null ? staging.folder() : staging.pathOf(object);
  }

  /** It holds the copy itself, since a fetch that was cancelled may outlast its reading. */
  private boolean fill(S3Object object, List<FilePart> parts)
      throws IOException, InterruptedException {
    StagedObject copy = staging.hold(object);
    try {
      copy.fill(parts, bucket, staging);
      return true;
    } finally {
      staging.release(copy);
    }
  }

  private StagedObject hold(StorageEntry file) {
    S3Object object = requireNonNull(((S3Entry) file).object());
    return held.computeIfAbsent(StagingArea.versionOf(object), version -> staging.hold(object));
  }
}
