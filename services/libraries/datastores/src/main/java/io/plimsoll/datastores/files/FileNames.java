package io.plimsoll.datastores.files;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.NameRules;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Spells a path as a sync lists it. */
final class FileNames {
  private static final NameRules RULES = new NameRules(DatastoreKind.FILES);

  private FileNames() {}

  static Map<String, String> lookUp(Path root, List<String> names) throws IOException {
    Path realRoot = FileFinder.realRoot(root);
    return names.stream()
        .distinct()
        .collect(toMap(name -> name, name -> asStored(realRoot, RULES.normalized(name))));
  }

  /**
   * On a file system that ignores letter case, the path in the case in which it is stored. A link
   * keeps its own name, since it may lead elsewhere tomorrow.
   */
  private static String asStored(Path root, String path) {
    if (path.startsWith("/") || List.of(path.split("/", -1)).contains("..")) {
      return path;
    }
    try {
      String real = root.relativize(root.resolve(path).toRealPath()).toString();
      return real.equalsIgnoreCase(path) ? real : path;
    } catch (IOException | InvalidPathException globOrMissing) {
      return path;
    }
  }
}
