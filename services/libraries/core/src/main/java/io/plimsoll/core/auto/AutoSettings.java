package io.plimsoll.core.auto;

import io.plimsoll.core.auto.rhythm.DayBoundary;
import io.plimsoll.core.auto.rhythm.MonthlyDay;
import io.plimsoll.core.auto.rhythm.Rhythm;
import io.plimsoll.core.auto.rhythm.ScheduleOverrides;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Durations;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.UnquotedScalar;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The conclusions that a person has drawn for {@code auto}. Each that is null is left to it.
 *
 * @param loadColumn empty for none
 * @param dayEndsAt the hour
 * @param written as the check's properties give them
 */
public record AutoSettings(
    @Nullable Kind kind,
    @Nullable String loadColumn,
    @Nullable Integer dayEndsAt,
    ScheduleOverrides schedule,
    List<String> excludedColumns,
    Map<String, Object> written) {
  private static final String EXCLUDED = "exclude_columns";

  public static final List<String> PROPERTIES =
      List.of("kind", "days", "lag_days", "at", "grace", "load_column", "day_ends_at", EXCLUDED);
  public static final AutoSettings NONE = from(Fields.of(Map.of()));

  /** How a table's rows come. */
  public enum Kind implements Labelled {
    /** A day's rows come together. */
    BATCH,
    /** They come all through the day. */
    STREAM,
    /** No column tells, so only the total is read. */
    TOTAL
  }

  public static AutoSettings from(Fields properties) {
    Kind kind = properties.optional("kind").map(it -> it.choice(Kind.class)).orElse(null);
    List<String> days = properties.optional("days").map(AutoSettings::wordsOf).orElse(null);
    Integer lagDays = properties.optional("lag_days").map(it -> it.whole(0, 60)).orElse(null);
    LocalTime at = properties.optional("at").map(AutoSettings::timeOf).orElse(null);
    Duration grace = properties.optional("grace").map(Durations::parse).orElse(null);
    if (grace != null && grace.toDays() > 60) {
      throw properties.invalid("grace", "must be at most 60d");
    }
    String loadColumn = properties.optional("load_column").map(DocumentValue::name).orElse(null);
    LocalTime dayEnd = properties.optional("day_ends_at").map(AutoSettings::timeOf).orElse(null);
    if (dayEnd != null && dayEnd.getMinute() != 0) {
      throw properties.invalid("day_ends_at", "must be a whole hour, such as 06:00");
    }
    Map<String, Object> written = new LinkedHashMap<>();
    Optional.ofNullable(kind).ifPresent(it -> written.put("kind", it.label()));
    Optional.ofNullable(days).ifPresent(it -> written.put("days", String.join(", ", it)));
    Optional.ofNullable(lagDays).ifPresent(it -> written.put("lag_days", it));
    Optional.ofNullable(at).ifPresent(it -> written.put("at", it.toString()));
    Optional.ofNullable(grace).ifPresent(it -> written.put("grace", Durations.exactly(it)));
    Optional.ofNullable(loadColumn).ifPresent(it -> written.put("load_column", it));
    Optional.ofNullable(dayEnd).ifPresent(it -> written.put("day_ends_at", it.toString()));
    List<String> excluded =
        properties.optional(EXCLUDED).stream()
            .flatMap(it -> it.raw() instanceof List ? it.list().stream() : Stream.of(it))
            .map(DocumentValue::name)
            .distinct()
            .toList();
    if (!excluded.isEmpty()) {
      written.put(EXCLUDED, excluded);
    }
    Rhythm rhythm = days == null ? null : rhythmOf(days, properties.required("days"));
    return new AutoSettings(
        kind,
        "none".equals(loadColumn) ? "" : loadColumn,
        dayEnd == null ? null : dayEnd.getHour(),
        new ScheduleOverrides(rhythm, lagDays, at, grace),
        excluded,
        written);
  }

  /** Of a series that {@link #series} gave. */
  public static AutoSettings of(Series series) {
    Map<String, Object> properties = new LinkedHashMap<>();
    for (String argument : series.arguments()) {
      int equals = argument.indexOf('=');
      String name = argument.substring(0, equals);
      String value = argument.substring(equals + 1);
      properties.put(
          name, name.equals(EXCLUDED) ? List.of(value.split("\n", -1)) : new UnquotedScalar(value));
    }
    return from(Fields.of(properties));
  }

  /** The rows of each day. Its arguments are these settings, as in "lag_days=3". */
  public Series series() {
    return Series.NEW_ROWS.given(
        written.entrySet().stream()
            .map(
                it ->
                    it.getKey()
                        + "="
                        + (it.getKey().equals(EXCLUDED)
                            ? String.join("\n", excludedColumns)
                            : it.getValue()))
            .toList());
  }

  /** The learned boundary, unless these settings fix it. A stream's days end at midnight. */
  DayBoundary boundaryOf(DayBoundary learned) {
    if (kind == Kind.STREAM) {
      return learned.at(0);
    }
    return dayEndsAt == null ? learned : learned.at(dayEndsAt);
  }

  private static List<String> wordsOf(DocumentValue days) {
    List<String> words =
        (days.raw() instanceof List ? days.list().stream() : Stream.of(days))
            .flatMap(it -> Stream.of(it.scalar().toLowerCase(Locale.ROOT).split("[,;\\s]+", -1)))
            .filter(word -> !word.isEmpty())
            .distinct()
            .toList();
    if (words.isEmpty() || words.size() > MonthlyDay.LAST) {
      throw days.invalid("must name from 1 to 31 days");
    }
    return words;
  }

  private static Rhythm rhythmOf(List<String> words, DocumentValue days) {
    if (words.equals(List.of("irregular"))) {
      return Rhythm.Weekly.NEVER;
    }
    if (words.stream().allMatch(word -> word.matches("last|0?[1-9]|[12]\\d|3[01]"))) {
      return new Rhythm.Monthly(
          words.stream()
              .<MonthlyDay>map(
                  word ->
                      new MonthlyDay.Numbered(
                          word.equals("last") ? MonthlyDay.LAST : Integer.parseInt(word), 0))
              .toList());
    }
    Set<DayOfWeek> weekdays = EnumSet.noneOf(DayOfWeek.class);
    for (String word : words) {
      List<DayOfWeek> named =
          Stream.of(DayOfWeek.values())
              .filter(
                  day ->
                      word.equals("daily")
                          || (word.equals("weekdays") && Rhythm.Weekly.WORKING_DAYS.contains(day))
                          || (word.length() >= 3
                              && day.name().toLowerCase(Locale.ROOT).startsWith(word)))
              .toList();
      if (named.isEmpty()) {
        throw days.invalid(
            "must be daily, weekdays, irregular, days of the week such as 'mon, thu', or days of the month such as '1, 15, last', not "
                + Text.quoted(word));
      }
      weekdays.addAll(named);
    }
    return new Rhythm.Weekly(weekdays, 0, Set.of());
  }

  private static LocalTime timeOf(DocumentValue at) {
    try {
      return LocalTime.parse(at.text().strip(), DateTimeFormatter.ofPattern("H:mm", Locale.ROOT));
    } catch (DateTimeParseException e) {
      throw at.invalid("must be a time of day such as 03:00, not " + Text.quoted(at.text()));
    }
  }
}
