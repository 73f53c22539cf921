package io.plimsoll.core.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.Text;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One group or time segment, and its value.
 *
 * @param key a segment's start, or what {@link #keyOf} makes of a group's values
 */
public record GroupValue(String key, Ratio value) {
  private static final Pattern BARE = Pattern.compile("[\\p{L}\\p{N}_.:+-]+");
  private static final int LONGEST_KEY = 120;

  /** A short key that people can read, and that no other group has. */
  public static String keyOf(List<@Nullable String> values) {
    String key = values.stream().map(GroupValue::written).collect(joining(", "));
    String shown = Text.shortened(key);
    return key.length() <= LONGEST_KEY && shown.equals(key)
        ? key
        : shown + " #" + UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString().substring(24);
  }

  private static String written(@Nullable String value) {
    if (value == null) {
      return "NULL";
    }
    return BARE.matcher(value).matches() && !value.equals("NULL")
        ? value
        : "'" + value.replace("'", "''") + "'";
  }
}
