package io.plimsoll.core.spelling;

import java.util.List;
import java.util.Locale;

/** What programs write in place of a missing value. */
public final class NullMarkers {
  /** Of MySQL, PostgreSQL and Hive. It is never anything else. */
  public static final String ESCAPED = "\\N";

  /** These stand for NULL among numbers or times. In lower case. */
  public static final List<String> ALL =
      List.of(
          "",
          "\\n",
          "null",
          "(null)",
          "n/a",
          "#n/a",
          "<na>",
          "nan",
          "nat",
          "na",
          "none",
          "nil",
          "0000-00-00",
          "0000-00-00 00:00:00");

  /** Those that are real values too, even where there is no other: NA is Namibia. */
  public static final List<String> WORDS = List.of("na", "none", "nil", "nat");

  private NullMarkers() {}

  public static boolean includes(String text) {
    return ALL.contains(text.toLowerCase(Locale.ROOT));
  }
}
