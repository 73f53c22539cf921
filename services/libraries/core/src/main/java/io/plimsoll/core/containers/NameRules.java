package io.plimsoll.core.containers;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What can be told of a container's name without asking its datastore. Only the datastore knows
 * whether two names read one table: these rules say which names are worth asking about.
 */
public record NameRules(DatastoreKind kind) {
  private static final Pattern QUOTES = Pattern.compile("[\"`\\[\\]]");

  /** A path without its empty and {@code .} parts. Any other name stays as it is. */
  public String normalized(String name) {
    if (kind != DatastoreKind.FILES || name.startsWith("/") || name.contains("://")) {
      return name;
    }
    String path =
        Stream.of(name.split("/", -1))
            .filter(part -> !part.isEmpty() && !part.equals("."))
            .collect(joining("/"));
    if (path.isEmpty()) {
      return ".";
    }
    // A part may start or end with a space, but a name may not.
    return path.equals(path.strip()) ? path : name;
  }

  /** What all the spellings of one table have in common. */
  public String key(String name) {
    String folded = folded(name);
    return kind == DatastoreKind.DATABASE ? folded.substring(folded.lastIndexOf('.') + 1) : folded;
  }

  /** Whether two names differ in no more than letter case, quotes and what may be left out. */
  public boolean mayReadSame(String one, String other) {
    String first = folded(one);
    String second = folded(other);
    return first.equals(second)
        || (kind == DatastoreKind.DATABASE
            && (first.endsWith("." + second) || second.endsWith("." + first)));
  }

  /**
   * Whether a new container should take its table's own name: this one has quotes or three parts.
   */
  public boolean isSqlSyntax(String name) {
    return kind == DatastoreKind.DATABASE
        && (QUOTES.matcher(name).find() || name.indexOf('.') != name.lastIndexOf('.'));
  }

  private String folded(String name) {
    return switch (kind) {
      case DATABASE -> QUOTES.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
      case FILES -> normalized(name).toLowerCase(Locale.ROOT);
      case PUSH -> name;
    };
  }
}
