package io.plimsoll.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.regex.Pattern;

/** The limits on names and free text. */
public final class Text {
  public static final int MAX_NAME_BYTES = 1024;
  private static final int MAX_PROSE_BYTES = 16 * 1024;
  private static final int SHOWN_CODE_POINTS = 120;
  private static final Pattern SPACES = Pattern.compile("(?U)\\s+");

  private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|[\\s\\h]*[=+\\-@]");

  private Text() {}

  /** Accepts a name or an id: not blank, at most 1,024 bytes, no control characters. */
  public static String name(String field, String value) {
    if (value.isBlank()) {
      throw new InvalidInputException(field, "must not be empty");
    }
    if (isPlain(value, MAX_NAME_BYTES)) {
      return value;
    }
    if (value.codePoints().anyMatch(Character::isISOControl)) {
      throw new InvalidInputException(field, "must not hold control characters");
    }
    return bounded(field, value, MAX_NAME_BYTES);
  }

  /** Accepts a description or a comment, which may run over several lines. */
  public static String prose(String field, String value) {
    if (value.indexOf('\0') >= 0) {
      throw new InvalidInputException(field, "must not hold the NUL character");
    }
    return bounded(field, value, MAX_PROSE_BYTES);
  }

  /** Fits someone's text into a one-line message. */
  public static String shortened(String value) {
    return shortened(value, SHOWN_CODE_POINTS);
  }

  public static String shortened(String value, int codePoints) {
    if (isPlain(value, codePoints)) {
      return value;
    }
    StringBuilder shown = new StringBuilder();
    value
        .codePoints()
        .limit(codePoints)
        .forEach(c -> shown.appendCodePoint(Character.isISOControl(c) || isSurrogate(c) ? '?' : c));
    return shown.length() < value.length() ? shown + "..." : shown.toString();
  }

  /** Shortens a text, and makes each run of spaces and line breaks one space. */
  public static String oneLine(String value, int codePoints) {
    return shortened(SPACES.matcher(value).replaceAll(" ").strip(), codePoints);
  }

  public static String oneLine(String value) {
    return oneLine(value, SHOWN_CODE_POINTS);
  }

  public static String quoted(String value) {
    return "'" + shortened(value) + "'";
  }

  static String bounded(String field, String value, int maxBytes) {
    if (value.length() > maxBytes || value.getBytes(UTF_8).length > maxBytes) {
      throw new InvalidInputException(
          field, String.format(Locale.ROOT, "must be at most %,d bytes", maxBytes));
    }
    if (value.codePoints().anyMatch(Text::isSurrogate)) {
      throw new InvalidInputException(field, "must be valid Unicode");
    }
    return value;
  }

  /** Whether it is printable ASCII of at most that length, as nearly every name is. */
  private static boolean isPlain(String value, int maxLength) {
    boolean plain = value.length() <= maxLength;
    for (int index = 0; plain && index < value.length(); index++) {
      plain = value.charAt(index) >= ' ' && value.charAt(index) <= '~';
    }
    return plain;
  }

  private static boolean isSurrogate(int codePoint) {
    return Character.getType(codePoint) == Character.SURROGATE;
  }

  /** Keeps a spreadsheet from running a cell's text as a formula. */
  public static String inCell(String value) {
    return FORMULA.matcher(value).lookingAt() ? "'" + value : value;
  }
}
