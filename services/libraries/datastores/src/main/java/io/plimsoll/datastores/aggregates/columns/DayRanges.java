package io.plimsoll.datastores.aggregates.columns;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TypeFamily;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Conditions on a bare time column, which an index or a partition can serve. */
public record DayRanges(SqlSyntax syntax, SourceColumn time, ProfileQuery query, ZoneId zone) {
  /** Days in more runs than this are read as one. */
  private static final int MOST_RUNS = 12;

  /** From here on, epoch times are in the same order as text and as numbers. */
  private static final long FIRST_OF_TEN_DIGITS = 1_000_000_000L;

  private static final Duration WIDEST_OFFSET = Duration.ofHours(15);

  /** True of all the rows of the query's days, and of few others. Empty if none is sure to be. */
  public Optional<String> ofAllDays() {
    List<LocalDate> days = List.copyOf(query.days().keySet());
    List<LocalDate> firsts =
        days.stream().filter(day -> !query.days().containsKey(day.minusDays(1))).toList();
    List<LocalDate> lasts =
        days.stream().filter(day -> !query.days().containsKey(day.plusDays(1))).toList();
    return firsts.size() > MOST_RUNS
        ? of(List.of(query.days().firstKey()), List.of(query.days().lastKey()))
        : of(firsts, lasts);
  }

  /** Likewise for one day. Unless the column is text, it is true of no other rows. */
  Optional<String> of(LocalDate day) {
    return of(List.of(day), List.of(day));
  }

  /** True of just one day's rows, unless that takes the nested queries of {@link DayRows}. */
  Optional<String> exactly(LocalDate day) {
    if (time.family() != TypeFamily.TEXT) {
      return of(day);
    }
    LocalDateTime start = startOf(day);
    LocalDateTime end = startOf(day.plusDays(1));
    String range = of(day).map(it -> it + " AND ").orElse("");
    String numbers = String.join(" OR ", ofNumbers(syntax.approximate(time.sql()), start, end, ""));
    return syntax
        .isWithin(time.sql(), start, end, zone)
        .map(
            iso ->
                "%sCASE WHEN %s LIKE '%%-%%' THEN %s ELSE %s END"
                    .formatted(range, time.sql(), iso, numbers));
  }

  /** A date has no hours, so its day ends at midnight whatever the query says. */
  LocalDateTime startOf(LocalDate day) {
    return time.family() == TypeFamily.DATE ? day.atStartOfDay() : query.startOf(day);
  }

  private Optional<String> of(List<LocalDate> firsts, List<LocalDate> lasts) {
    boolean isText = time.family() == TypeFamily.TEXT;
    if (firsts.isEmpty()
        || !syntax.comparesAsItsFamily(time)
        || (isText && instant(startOf(firsts.get(0))).getEpochSecond() < FIRST_OF_TEN_DIGITS)) {
      return Optional.empty();
    }
    List<String> ranges = new ArrayList<>();
    for (int i = 0; i < firsts.size(); i++) {
      ranges.addAll(ranges(startOf(firsts.get(i)), startOf(lasts.get(i).plusDays(1))));
    }
    if (isText) {
      // Times that start with a space or a zero could be of any day.
      ranges.add(range("''", "'0z'"));
    }
    return Optional.of(
        ranges.size() == 1 ? ranges.get(0) : "(" + String.join(" OR ", ranges) + ")");
  }

  private List<String> ranges(LocalDateTime start, LocalDateTime end) {
    return switch (time.family()) {
      case DATE -> List.of(range(syntax.date(start.toLocalDate()), syntax.date(end.toLocalDate())));
      case LOCAL_TIME -> List.of(range(syntax.localTime(start), syntax.localTime(end)));
      case INSTANT ->
          List.of(range(syntax.storedInstant(instant(start)), syntax.storedInstant(instant(end))));
      case NUMBER -> ofNumbers(syntax.stored(time), start, end, "");
      case TEXT -> ofText(start, end);
      case COMPARABLE, OPAQUE -> throw new IllegalArgumentException("Not a time column");
    };
  }

  /** Numbers such as 20260304, and epoch times in each unit. */
  private List<String> ofNumbers(
      String column, LocalDateTime start, LocalDateTime end, String quote) {
    List<String> ranges = new ArrayList<>();
    ranges.add(range(column, quote + dayNumber(start) + quote, quote + dayNumber(end) + quote));
    for (int digits = 0; digits <= 9; digits += 3) {
      String unit = "0".repeat(digits) + quote;
      ranges.add(
          range(
              column,
              quote + instant(start).getEpochSecond() + unit,
              quote + instant(end).getEpochSecond() + unit));
    }
    return ranges;
  }

  /** Text may carry any offset, so the dates beside the days are read too. */
  private List<String> ofText(LocalDateTime start, LocalDateTime end) {
    LocalDate first = LocalDate.ofInstant(instant(start).minus(WIDEST_OFFSET), UTC);
    LocalDate last = LocalDate.ofInstant(instant(end).plus(WIDEST_OFFSET), UTC);
    // A month, as in 2026-03, stands for its first day and sorts just before it.
    String from = first.getDayOfMonth() == 1 ? first.toString().substring(0, 7) : first.toString();
    List<String> ranges = ofNumbers(syntax.stored(time), start, end, "'");
    ranges.add(0, range("'" + from + "'", "'" + last.plusDays(1) + "'"));
    return ranges;
  }

  private String range(String from, String until) {
    return range(syntax.stored(time), from, until);
  }

  private static String range(String column, String from, String until) {
    return "%1$s >= %2$s AND %1$s < %3$s".formatted(column, from, until);
  }

  private Instant instant(LocalDateTime wallClock) {
    return wallClock.atZone(zone).toInstant();
  }

  /** That of the first midnight from this time on. */
  private static String dayNumber(LocalDateTime time) {
    return DateTimeFormatter.BASIC_ISO_DATE.format(time.plusHours(23).toLocalDate());
  }
}
