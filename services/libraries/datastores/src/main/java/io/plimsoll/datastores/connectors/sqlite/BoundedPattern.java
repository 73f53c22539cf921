package io.plimsoll.datastores.connectors.sqlite;

import java.util.regex.Pattern;

/** A regular expression that gives up rather than backtrack for ever, which nothing could stop. */
final class BoundedPattern {
  private static final long STEPS = 1_000_000;
  private static final long STEPS_FOR_EACH_CHARACTER = 1_000;

  /** Java would take these for lists of letters. */
  private static final Pattern POSIX_CLASS =
      Pattern.compile(
          "\\[:(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit):]");

  private final Pattern pattern;

  /** Throws an {@link IllegalArgumentException} if it is not valid. */
  BoundedPattern(String regex) {
    pattern = Pattern.compile(POSIX_CLASS.matcher(regex).replaceAll("\\\\p{Is$1}"));
  }

  /** Throws an {@link IllegalArgumentException} if it gives up. */
  boolean isFoundIn(String text) {
    try {
      return pattern.matcher(new Metered(text)).find();
    } catch (StackOverflowError e) {
      throw new IllegalArgumentException("Too deep", e);
    }
  }

  private static final class Metered implements CharSequence {
    private final String text;
    private long stepsLeft;

    Metered(String text) {
      this.text = text;
      stepsLeft = STEPS + STEPS_FOR_EACH_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--stepsLeft < 0) {
        throw new IllegalArgumentException("Too many steps");
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
