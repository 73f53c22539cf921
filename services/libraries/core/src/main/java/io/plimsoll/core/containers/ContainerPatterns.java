package io.plimsoll.core.containers;

import java.util.List;
import java.util.Optional;

/** Patterns of {@code datastore/name}, in which a star stands for anything. */
public record ContainerPatterns(List<String> patterns) {
  /** The one datastore that a pattern can cover, unless it can cover any. */
  public static Optional<String> datastoreOf(String pattern) {
    return Optional.of(pattern.split("/", 2)[0]).filter(it -> !it.contains("*"));
  }

  public boolean covers(ContainerName container) {
    return patterns.stream().anyMatch(pattern -> matches(pattern, container.toString()));
  }

  /** Finds each piece in turn. A regular expression with many stars could take years. */
  static boolean matches(String pattern, String name) {
    List<String> pieces = List.of(pattern.split("\\*", -1));
    if (pieces.size() == 1 || !name.startsWith(pieces.get(0))) {
      return pattern.equals(name);
    }
    int from = pieces.get(0).length();
    for (String piece : pieces.subList(1, pieces.size() - 1)) {
      int found = name.indexOf(piece, from);
      if (found < 0) {
        return false;
      }
      from = found + piece.length();
    }
    return name.substring(from).endsWith(pieces.get(pieces.size() - 1));
  }
}
