package io.plimsoll.core.containers;

import java.util.Map;

/**
 * Where a datastore's files are. It prints nothing, since an option can be a key.
 *
 * @param path an absolute path, or a URL such as {@code s3://bucket/prefix}
 * @param options the settings of its kind of storage, by their keys
 */
public record FileLocation(String path, Map<String, String> options) {
  /** With no options. */
  public static FileLocation of(Object path) {
    return new FileLocation(path.toString(), Map.of());
  }

  /** Whether a path as a person wrote it is that of a bucket. */
  public static boolean isS3(String path) {
    return path.matches("(?s)s3a?://.*");
  }

  @Override
  public String toString() {
    return "FileLocation[hidden]";
  }
}
