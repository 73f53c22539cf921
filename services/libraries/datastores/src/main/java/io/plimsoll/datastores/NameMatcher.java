package io.plimsoll.datastores;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.Text;
import java.util.List;
import java.util.function.Function;

/** How the name of a table or a column is matched. */
public final class NameMatcher {
  private static final int SHOWN_CANDIDATES = 10;

  private NameMatcher() {}

  /** The exact matches, else those that match ignoring case. */
  public static <T> List<T> closest(String wanted, List<T> all, Function<T, String> name) {
    List<T> exact = all.stream().filter(each -> name.apply(each).equals(wanted)).toList();
    return exact.isEmpty()
        ? all.stream().filter(each -> name.apply(each).equalsIgnoreCase(wanted)).toList()
        : exact;
  }

  /** The sentence that refuses a name with several matches. */
  public static String ambiguous(String wanted, List<String> matches) {
    if (matches.contains(wanted)) {
      return "%s names several columns. Give each its own name.".formatted(Text.quoted(wanted));
    }
    String candidates =
        matches.stream()
            .map(Text::quoted)
            .sorted()
            .limit(SHOWN_CANDIDATES)
            .collect(joining(" or "));
    return "%s could mean %s. Write the name in its exact case."
        .formatted(Text.quoted(wanted), candidates);
  }
}
