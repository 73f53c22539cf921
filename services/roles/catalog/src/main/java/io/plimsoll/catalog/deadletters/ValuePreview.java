package io.plimsoll.catalog.deadletters;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.core.input.Text;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The start of a record's value, as text that is safe to show. */
final class ValuePreview {
  private static final int READ_BYTES = 4 * 1024;
  private static final int SHOWN_CODE_POINTS = 300;
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\uFFFD&&[^\\s]]");

  /** An OpenLineage event can hold a connection string. */
  private static final Pattern SECRET =
      Pattern.compile(
          String.join(
              "|",
              "(?i)((?:password|pwd|secret|token)\\w{0,20}\"\\s*+:\\s*+\")(?:[^\"\\\\]++|\\\\.)*+",
              "((?:password|pwd|secret|token)\\w{0,20}\"? ?[=:] ?\"?)[^\\s\"&;]+",
              "(://[^/:@\\s\"]{1,100}:)[^/\\s\"]{1,200}(?=@)"));

  private ValuePreview() {}

  static String of(@Nullable ByteBuffer value) {
    if (value == null) {
      return "";
    }
    String start = UTF_8.decode(value.slice(0, Math.min(value.remaining(), READ_BYTES))).toString();
    return Text.oneLine(
        SECRET.matcher(printable(start)).replaceAll("$1$2$3***"), SHOWN_CODE_POINTS);
  }

  static String printable(String text) {
    return UNPRINTABLE.matcher(text).replaceAll("·");
  }
}
