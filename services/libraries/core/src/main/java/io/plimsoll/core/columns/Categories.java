package io.plimsoll.core.columns;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Decides whose values may leave a datastore: few values, each held by many rows, and nobody's own.
 */
public final class Categories {
  /** A value leaves only for a day on which so many rows hold it. */
  public static final int FEWEST_ROWS = 5;

  /** Of each day, no more than so many of the commonest values leave. */
  public static final int MOST_LISTED = 25;

  /** No longer value leaves, and none with an at sign. */
  public static final int LONGEST = 40;

  private static final int MOST_VALUES = 200;

  /** A column of numbers is a category only with so few different ones. */
  public static final int MOST_NUMBERS = 12;

  private static final int ROWS_PER_VALUE = 20;

  private static final Pattern WORD_BREAK = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}]+");

  /** Words that name a person, a way to reach one, a secret or free text. */
  private static final Pattern PERSONAL =
      Pattern.compile(
          ".*(name|mail|phone|mobile|addr|street|zip|postal|postcode|passw|secret|token|iban|birth"
              + "|comment|description|salary|passport|apikey|remark).*|pwd|tel|fax|ssn|dob|ip|pin|notes?|text|body|message|url|by|login");

  /** Last words that name an identifier or a person. */
  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "(.*(customer|user|account|order|invoice|member|patient|session|device))?(id|uuid|guid|key|no|nr|num|number)"
              + "|user|customer|owner|author|employee|agent|manager|assignee|contact|patient");

  /** A name of one of these is no person's. */
  private static final Pattern THING =
      Pattern.compile("country|region|event|source|channel|plan|category|status|type|platform");

  private Categories() {}

  /**
   * Whether a column is a category.
   *
   * @param filled its rows that are not NULL, in all the days that were read
   * @param distinct its different values in them
   * @param meanLength of text
   */
  public static boolean includes(
      String name, ColumnSummary.Kind kind, long filled, long distinct, double meanLength) {
    List<String> words =
        WORD_BREAK
            .splitAsStream(name)
            .filter(word -> !word.isEmpty())
            .map(word -> word.toLowerCase(Locale.ROOT))
            .toList();
    boolean namesThing =
        words.size() == 2 && THING.matcher(words.get(0)).matches() && words.get(1).equals("name");
    boolean isPrivate =
        !words.isEmpty()
            && !namesThing
            && (words.stream().anyMatch(word -> PERSONAL.matcher(word).matches())
                || IDENTIFIER.matcher(words.get(words.size() - 1)).matches());
    return !isPrivate
        && kind != ColumnSummary.Kind.TIME
        && distinct > 0
        && distinct <= (kind == ColumnSummary.Kind.NUMBER ? MOST_NUMBERS : MOST_VALUES)
        && filled >= ROWS_PER_VALUE * distinct
        && meanLength <= LONGEST;
  }
}
