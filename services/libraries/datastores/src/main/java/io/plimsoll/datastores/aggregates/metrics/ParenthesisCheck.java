package io.plimsoll.datastores.aggregates.metrics;

import io.plimsoll.datastores.sql.SelectChecks;
import java.util.regex.Pattern;

/**
 * Whether a condition stays inside the parentheses put around it, as far as can be told without
 * knowing an engine's own ways to quote and to comment.
 */
enum ParenthesisCheck {
  HOLDS,
  BREAKS,
  /** Engines might read it differently, so the one at hand must be asked. */
  UNSURE;

  /** Spans that end at the same place for every engine, unless a backslash precedes a quote. */
  private static final Pattern INERT =
      Pattern.compile("'[^']*+'|\"[^\"]*+\"|-- [^\\r\\n]*+(?:\\r?\\n|\\z)");

  private static final Pattern DISPUTED = Pattern.compile("\\\\['\"]|'''|\"\"\"|[qQ]'[^\\w%]");

  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}\\s_.,=<>!+*/%|:~?@&^()-]*+");
  private static final Pattern COMMENT = Pattern.compile("--|/\\*|//");

  /** The condition without its literals, its quoted names and its plain comments. */
  static String bare(String condition) {
    return INERT.matcher(condition).replaceAll(" ");
  }

  static ParenthesisCheck of(String condition) {
    String bare = bare(condition);
    if (DISPUTED.matcher(condition).find()
        || !PLAIN.matcher(bare).matches()
        || COMMENT.matcher(bare).find()) {
      return UNSURE;
    }
    return SelectChecks.isBalanced(bare) ? HOLDS : BREAKS;
  }
}
