package io.plimsoll.core.containers;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A path with a date in it, such as {@code feed_2026-10-05.csv}. Its feed follows from the path
 * alone, so a feed has the same name with one file as with many.
 *
 * @param feed the glob for all such paths: {@code feed_????-??-??.csv}
 * @param date the first of the month if the path has no day
 * @param time null unless one follows the date
 * @param isUtc whether the time says so
 */
public record DatedPath(String feed, LocalDate date, @Nullable LocalTime time, boolean isUtc) {
  /** How a date that ends in its year, such as 05-10-2026, is read. */
  public enum Order {
    DAY_FIRST,
    MONTH_FIRST
  }

  private static final String YEAR = "(?<year>(?:19|20)\\d\\d)";
  private static final String MONTH = "(?<month>\\d\\d)";
  private static final String DAY = "(?<day>\\d\\d)";
  private static final String HOUR = "([01]\\d|2[0-3])";

  /** Digits that run together are no date inside a longer number or a hash. */
  private static final String NUMBER_START = "(?i)(?<!\\d[a-f]{0,6})";

  private static final String NUMBER_END = "(?![\\da-f])";

  private static final String YEAR_LAST =
      "(?<!\\d|\\d{4}[-_.])%s(?<gap>[-_.])%s\\k<gap>" + YEAR + "(?!\\d)";

  private static final Map<Order, Pattern> DAYS_WITH_YEAR_LAST =
      Map.of(
          Order.DAY_FIRST, Pattern.compile(YEAR_LAST.formatted(DAY, MONTH)),
          Order.MONTH_FIRST, Pattern.compile(YEAR_LAST.formatted(MONTH, DAY)));

  private static final List<Pattern> DAYS =
      List.of(
          Pattern.compile(
              "(?<!\\d)%s(?<gap>[-_./])%s(?:\\k<gap>|/)%s(?!\\d)".formatted(YEAR, MONTH, DAY)),
          Pattern.compile(
              "%s(?<year>199\\d|20[0-5]\\d)%s%s(?=(?:%s(?:[0-5]\\d){0,2}(?:(?<=\\d{14})\\d{3})?)?%s)"
                  .formatted(NUMBER_START, MONTH, DAY, HOUR, NUMBER_END)));

  private static final List<Pattern> MONTHS =
      List.of(
          Pattern.compile(
              "(?<!\\d)%s(?<gap>[-_./])%s(?!\\d|\\k<gap>\\d\\d?(?!\\d))".formatted(YEAR, MONTH)),
          Pattern.compile(NUMBER_START + "(?<year>20[1-3]\\d)" + MONTH + NUMBER_END));

  private static final Pattern TIME =
      Pattern.compile(
          "(?i)[-_./ T]?"
              + HOUR
              + "(?:[-_./:]?([0-5]\\d)(?:[-_.:]?([0-5]\\d)(?:\\d{3}|\\.\\d+)?)?)?"
              + "(Z|\\+00:?00)?(?!\\p{Alnum})");

  /** What follows a date and differs from file to file: a time, a part's number or a run's id. */
  private static final Pattern SUFFIX =
      Pattern.compile("(?i)\\G(?:[-_./: T+]|part){0,9}([\\da-f]{8,}+|\\d++)(?![\\da-y])");

  private static final Pattern ID =
      Pattern.compile("(?i)[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}|[\\da-f]{20,}");

  private static final Pattern YEAR_FOLDER = Pattern.compile("(?<![^/])" + YEAR + "(?=/)");
  private static final Pattern NO_PLAIN_PATH = Pattern.compile("[*?\\[{\\\\]|=.*/");
  private static final Pattern DIGIT = Pattern.compile("\\d");

  private record Found(LocalDate date, int end) {}

  /** Of several dates the last counts, and a day counts before a month. Empty for a glob. */
  public static Optional<DatedPath> of(String path, Order order) {
    if (NO_PLAIN_PATH.matcher(path).find()) {
      return Optional.empty();
    }
    StringBuilder feed = new StringBuilder(path);
    ID.matcher(path).results().forEach(id -> mask(feed, id.start(), id.end()));
    List<Found> days = new ArrayList<>();
    days.addAll(maskDates(feed, requireNonNull(DAYS_WITH_YEAR_LAST.get(order)), true));
    DAYS.forEach(form -> days.addAll(maskDates(feed, form, true)));
    List<Found> months = new ArrayList<>();
    MONTHS.forEach(form -> months.addAll(maskDates(feed, form, false)));
    Found last =
        (days.isEmpty() ? months : days)
            .stream().max(Comparator.comparingInt(Found::end)).orElse(null);
    if (last == null) {
      return Optional.empty();
    }
    days.forEach(day -> maskSuffix(feed, day.end()));
    months.forEach(month -> maskSuffix(feed, month.end()));
    YEAR_FOLDER.matcher(path).results().forEach(year -> mask(feed, year.start(), year.end()));
    Matcher time = TIME.matcher(path).region(last.end(), path.length());
    boolean hasTime = !days.isEmpty() && time.lookingAt();
    return Optional.of(
        new DatedPath(
            feed.toString(),
            last.date(),
            hasTime ? timeIn(time) : null,
            hasTime && time.group(4) != null));
  }

  /** The feed that a path would belong to, going by that path alone. */
  public static Optional<String> feedOf(String path) {
    return of(path, Order.DAY_FIRST).or(() -> of(path, Order.MONTH_FIRST)).map(DatedPath::feed);
  }

  /**
   * The feed of each path that has one. Of paths that differ only in their digits, none has one if
   * most have no date: the others are ids that look like dates by chance.
   */
  public static Map<String, String> feedsOf(Collection<String> paths) {
    Map<String, String> feeds = new HashMap<>();
    for (List<String> alike :
        paths.stream().collect(groupingBy(path -> DIGIT.matcher(path).replaceAll("0"))).values()) {
      Map<String, String> dated = new HashMap<>();
      alike.forEach(path -> feedOf(path).ifPresent(feed -> dated.put(path, feed)));
      if (2 * dated.size() >= alike.size()) {
        feeds.putAll(dated);
      }
    }
    return feeds;
  }

  private static List<Found> maskDates(StringBuilder feed, Pattern form, boolean hasDay) {
    List<Found> found = new ArrayList<>();
    Matcher match = form.matcher(feed.toString());
    while (match.find()) {
      try {
        LocalDate date =
            LocalDate.of(
                number(match.group("year")),
                number(match.group("month")),
                hasDay ? number(match.group("day")) : 1);
        found.add(new Found(date, match.end()));
        mask(feed, match.start(), match.end());
      } catch (DateTimeException notADate) {
        // The digits stay in the name.
      }
    }
    return found;
  }

  private static void maskSuffix(StringBuilder feed, int from) {
    SUFFIX
        .matcher(feed.substring(from))
        .results()
        .forEach(part -> mask(feed, from + part.start(1), from + part.end(1)));
  }

  private static void mask(StringBuilder feed, int from, int to) {
    for (int at = from; at < to; at++) {
      if (Character.isLetterOrDigit(feed.charAt(at))) {
        feed.setCharAt(at, '?');
      }
    }
  }

  private static LocalTime timeIn(Matcher time) {
    return LocalTime.of(number(time.group(1)), number(time.group(2)), number(time.group(3)));
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
