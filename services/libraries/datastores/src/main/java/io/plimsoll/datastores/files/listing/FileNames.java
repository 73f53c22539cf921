package io.plimsoll.datastores.files.listing;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.NameRules;
import io.plimsoll.datastores.storage.StorageEntry;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Spells a path as a sync lists it. */
public final class FileNames {
  private static final NameRules RULES = new NameRules(DatastoreKind.FILES);

  private FileNames() {}

  public static Map<String, String> lookUp(StorageEntry root, List<String> names) {
    return names.stream()
        .distinct()
        .collect(toMap(name -> name, name -> asStored(root, RULES.normalized(name))));
  }

  /**
   * On a file system that ignores letter case, the path in the case in which it is stored. A link
   * keeps its own name, since it may lead elsewhere tomorrow.
   */
  private static String asStored(StorageEntry root, String path) {
    if (path.startsWith("/") || List.of(path.split("/", -1)).contains("..")) {
      return path;
    }
    try {
      Optional<StorageEntry> found = root.find(path);
      Optional<StorageEntry> real = found.isPresent() ? found.get().followLinks() : found;
      return real.map(StorageEntry::path).filter(path::equalsIgnoreCase).orElse(path);
    } catch (IOException | InvalidPathException globOrMissing) {
      return path;
    }
  }
}
