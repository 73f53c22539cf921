package io.plimsoll.core.input;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Durations as people write and read them, such as {@code 2h 30m}. */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("\\s*(\\d{1,15}(?:\\.\\d{1,9})?)\\s*([a-z]+)\\s*");
  private static final Duration LONGEST = Duration.ofDays(36_500);

  /** Longest first. */
  private enum Unit {
    WEEK(604_800_000, "w", "w|weeks?"),
    DAY(86_400_000, "d", "d|days?"),
    HOUR(3_600_000, "h", "h|hrs?|hours?"),
    MINUTE(60_000, "m", "m|mins?|minutes?"),
    SECOND(1_000, "s", "s|secs?|seconds?"),
    MILLISECOND(1, "ms", "ms");

    private final long millis;
    private final String symbol;
    private final String spellings;

    Unit(long millis, String symbol, String spellings) {
      this.millis = millis;
      this.symbol = symbol;
      this.spellings = spellings;
    }
  }

  private Durations() {}

  /** Reads a number of milliseconds, a duration with units, or one in ISO 8601. */
  public static Duration parse(DocumentValue value) {
    BigDecimal millis = value.raw() instanceof Number ? value.decimal() : millisOf(value);
    if (millis.signum() <= 0
        || millis.compareTo(BigDecimal.valueOf(LONGEST.toMillis())) > 0
        || Numbers.plain(millis).scale() > 0) {
      throw value.invalid("must be a whole number of milliseconds, from 1 to a hundred years");
    }
    return Duration.ofMillis(millis.longValue());
  }

  /** Reads a whole number of days, such as 90d or 4w. */
  public static int days(DocumentValue value) {
    if (!value.scalar().strip().matches("[1-9]\\d* ?[dw][a-z]*")) {
      throw value.invalid(
          "must be a number of days, such as 90d, not " + Text.quoted(value.scalar()));
    }
    return (int) parse(value).toDays();
  }

  /** With every unit that it holds, so that it reads back the same. */
  public static String exactly(Duration duration) {
    return compact(duration.toMillis(), Integer.MAX_VALUE);
  }

  /**
   * Writes at most {@code units} units, starting from the largest that it holds, and drops the
   * rest.
   */
  public static String compact(long millis, int units) {
    List<String> parts = new ArrayList<>();
    long left = millis;
    int used = 0;
    for (Unit unit : EnumSet.range(Unit.DAY, Unit.MILLISECOND)) {
      used += used > 0 || left >= unit.millis ? 1 : 0;
      if (left >= unit.millis && used <= units) {
        parts.add(left / unit.millis + unit.symbol);
      }
      left %= unit.millis;
    }
    return parts.isEmpty() ? "0s" : String.join(" ", parts);
  }

  private static BigDecimal millisOf(DocumentValue value) {
    String text = value.name().strip().toLowerCase(Locale.ROOT);
    InvalidInputException unreadable =
        value.invalid(
            "must be milliseconds or a duration such as 6h, 90m or 1d 12h, not "
                + Text.quoted(text));
    if (text.matches("-?[\\d.]+")) {
      return Numbers.parse(value.path(), text);
    }
    if (text.startsWith("p")) {
      try {
        return BigDecimal.valueOf(Duration.parse(text).toMillis());
      } catch (DateTimeParseException | ArithmeticException e) {
        throw unreadable;
      }
    }
    BigDecimal millis = BigDecimal.ZERO;
    Matcher part = PART.matcher(text);
    for (int at = 0; at < text.length(); at = part.end()) {
      if (!part.region(at, text.length()).lookingAt()) {
        throw unreadable;
      }
      Unit unit =
          Stream.of(Unit.values())
              .filter(it -> part.group(2).matches(it.spellings))
              .findFirst()
              .orElseThrow(() -> unreadable);
      millis = millis.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit.millis)));
    }
    return millis;
  }
}
