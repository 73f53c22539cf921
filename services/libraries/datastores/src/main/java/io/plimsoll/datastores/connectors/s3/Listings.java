package io.plimsoll.datastores.connectors.s3;

import io.plimsoll.datastores.UnreadableException;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** What one reading has listed. It lists nothing twice, so it sees one version of each object. */
final class Listings {
  /** More than a container may have, with room for what writers leave beside the data. */
  private static final int MAX_KEYS = 500_000;

  /** What is directly in a folder. A name without an object is that of a folder. */
  private static final class Listing {
    final NavigableMap<String, Optional<S3Object>> names = new TreeMap<>();
    @Nullable String nextPage;
    final Set<String> askedFor = new HashSet<>();
    boolean isDeep;
  }

  private final Bucket bucket;

  /** By the start of their keys, which ends in a slash unless it is empty. */
  private final Map<String, Listing> folders = new HashMap<>();

  Listings(Bucket bucket) {
    this.bucket = bucket;
  }

  NavigableMap<String, Optional<S3Object>> of(String folder) throws IOException {
    Listing listing = firstPage(folder);
    while (listing.nextPage != null) {
      requireFew(listing.names.size());
      add(folder, listing, bucket.list(folder, /* byFolder= */ true, listing.nextPage));
    }
    return listing.names;
  }

  /** The entry of one name, or none. A large folder is asked for just that name. */
  NavigableMap<String, Optional<S3Object>> named(String folder, String name) throws IOException {
    Listing listing = firstPage(folder);
    if (listing.nextPage != null && listing.askedFor.add(name)) {
      Listing few = new Listing();
      add(folder, few, bucket.list(folder + name, /* byFolder= */ true, null));
      if (few.nextPage != null
          && bucket.list(folder + name + "/", /* byFolder= */ true, null).keyCount() > 0) {
        few.names.put(name, Optional.empty());
      }
      few.names.forEach(listing.names::putIfAbsent);
    }
    return listing.names.subMap(name, true, name, true);
  }

  /** The entries of a folder whose names start in some way. */
  NavigableMap<String, Optional<S3Object>> startingWith(String folder, String start)
      throws IOException {
    if (start.isEmpty()) {
      return of(folder);
    }
    Listing some = new Listing();
    do {
      requireFew(some.names.size());
      add(folder, some, bucket.list(folder + start, /* byFolder= */ true, some.nextPage));
    } while (some.nextPage != null);
    return some.names;
  }

  /** Lists all below a folder by the thousand keys, and not a request for each folder. */
  void listDeep(String folder) throws IOException {
    Listing top = firstPage(folder);
    if (top.isDeep || (top.nextPage == null && !top.names.containsValue(Optional.empty()))) {
      return;
    }
    Map<String, Listing> below = new HashMap<>(Map.of(folder, new Listing()));
    String token = null;
    int keys = 0;
    do {
      ListObjectsV2Response page = bucket.list(folder, /* byFolder= */ false, token);
      for (S3Object object : page.contents()) {
        requireFew(++keys);
        addDeep(below, folder, object);
      }
      token = page.nextContinuationToken();
    } while (token != null);
    below.values().forEach(listing -> listing.isDeep = true);
    folders.putAll(below);
  }

  private static void addDeep(Map<String, Listing> listings, String top, S3Object object) {
    String key = object.key();
    int from = top.length();
    for (int slash = key.indexOf('/', from); slash >= 0; slash = key.indexOf('/', from)) {
      listings
          .computeIfAbsent(key.substring(0, from), it -> new Listing())
          .names
          .put(key.substring(from, slash), Optional.empty());
      from = slash + 1;
    }
    addObject(
        key.substring(0, from),
        listings.computeIfAbsent(key.substring(0, from), it -> new Listing()),
        object);
  }

  private Listing firstPage(String folder) throws IOException {
    Listing listing = folders.get(folder);
    if (listing == null) {
      listing = new Listing();
      add(folder, listing, bucket.list(folder, /* byFolder= */ true, null));
      folders.put(folder, listing);
    }
    return listing;
  }

  private static void add(String folder, Listing listing, ListObjectsV2Response page) {
    page.contents().forEach(object -> addObject(folder, listing, object));
    page.commonPrefixes().stream()
        .map(CommonPrefix::prefix)
        .forEach(
            it ->
                listing.names.put(
                    it.substring(folder.length(), it.length() - 1), Optional.empty()));
    listing.nextPage = page.nextContinuationToken();
  }

  /** Some tools mark a folder by an object with its name, with or without the slash. */
  private static void addObject(String folder, Listing listing, S3Object object) {
    if (!object.key().equals(folder)) {
      listing.names.putIfAbsent(object.key().substring(folder.length()), Optional.of(object));
    }
  }

  private static void requireFew(int keys) {
    if (keys > MAX_KEYS) {
      throw new UnreadableException(
          "A folder has over 500,000 objects. Monitor a part of it, with a narrower path or glob.");
    }
  }
}
