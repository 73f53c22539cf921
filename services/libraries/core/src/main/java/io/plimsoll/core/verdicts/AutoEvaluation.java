package io.plimsoll.core.verdicts;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.auto.ColumnReport;
import io.plimsoll.core.auto.TableReport;
import io.plimsoll.core.auto.guards.Deviation;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.columns.Detail;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.input.Wording;
import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.math.PublicHolidays;
import io.plimsoll.core.learning.math.Weekdays;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges a table's report for the rule {@code auto}.
 *
 * @param earlier the rows of some days before those that are due, for while the learner has too few
 * @param forecasts the learner's band for a day
 * @param isDismissed whether a person has called what was first seen at a time a false alarm
 * @param firstJudgedAt when a day was first judged with these rows, if it has been
 */
public record AutoEvaluation(
    String container,
    TableReport report,
    ColumnReport columns,
    BusinessCalendar calendar,
    NavigableMap<LocalDate, Long> earlier,
    Function<LocalDate, Forecast> forecasts,
    Predicate<Instant> isDismissed,
    Function<LocalDate, Optional<Instant>> firstJudgedAt) {
  /** How many earlier days are worth giving. */
  public static final int EARLIER_DAYS = 28;

  /** What is off by less than this factor only warns. */
  private static final double GROSS = 1.5;

  /** Before the learner has a band, a day must lie within these factors of the days before it. */
  private static final double HALVED = 0.55;

  private static final double DOUBLED = 1.8;

  /** No band reaches beyond so many times the largest recent day. */
  private static final int MOST_TIMES = 5;

  /** A holiday explains a fall to this share of the quietest recent day, and no further. */
  private static final double HOLIDAY_SHARE = 0.1;

  private static final int FEWEST_DAYS = 3;
  private static final int MOST_SENTENCES = 3;

  public Finding finding() {
    return ofFaultsOrNewestDay().orElseGet(this::ofTotal);
  }

  /** Empty if nothing is wrong, and no day can be judged. */
  Optional<Finding> ofFaultsOrNewestDay() {
    List<Finding> findings = new ArrayList<>();
    report
        .deviations()
        .forEach(
            (deviation, since) -> {
              if (!isDismissed.test(since)) {
                findings.add(of(container, deviation));
              }
            });
    report.due().descendingMap().forEach((day, rows) -> ofDay(day, rows).ifPresent(findings::add));
    List<Detail> details =
        Stream.concat(
                findings.stream().flatMap(it -> it.details().stream()), columns.details().stream())
            .sorted(Comparator.comparing(AutoEvaluation::rankOf))
            .limit(Detail.MOST)
            .toList();
    Optional<Finding> worst =
        findings.stream()
            .max(
                Comparator.comparing(
                    it -> it.outcome().isAnomalous() ? it.outcome() : Outcome.PASSED));
    if (details.isEmpty()) {
      return worst;
    }
    Finding numbers = worst.orElseGet(this::ofTotal);
    return Optional.of(
        new Finding(
            details.stream().anyMatch(Detail::severe) ? Outcome.FAILED : Outcome.WARNED,
            numbers.observed(),
            numbers.source(),
            numbers.baseline(),
            numbers.value(),
            numbers.limits(),
            details.stream()
                .limit(MOST_SENTENCES)
                .map(it -> container + " " + it.clause())
                .collect(joining(" ")),
            null,
            new SqlEvidence(report.evidence().sql(), details.get(0).sql()),
            details));
  }

  /**
   * What can explain the rest comes first. A day's size is explained by the rows that it lacks or
   * repeats.
   */
  private static int rankOf(Detail detail) {
    return switch (detail.measure()) {
      case "duplicates", "gap", "absent" -> 2;
      case Detail.ROWS, Detail.EVEN_DIP -> 3;
      default -> detail.day() == null ? 1 : 4;
    };
  }

  private Finding ofTotal() {
    String has = "%s has %s".formatted(container, Wording.rows(report.total()));
    return report.compared()
        ? of(Outcome.PASSED, report.total(), null, null, has + ", and no fault was found.")
        : of(
            Outcome.NOT_ASSERTED,
            report.total(),
            null,
            null,
            has + ". It is guarded from its next reading on.");
  }

  /** The finding of a deviation alone. */
  public static Finding of(String container, Deviation deviation) {
    BigDecimal observed = BigDecimal.valueOf(deviation.observed());
    Outcome outcome = severity(deviation.observed(), deviation.expected());
    return new Finding(
        outcome,
        observed,
        ValueSource.EXACT,
        BigDecimal.valueOf(deviation.expected()),
        observed,
        null,
        container + " " + deviation.clause(),
        null,
        SqlEvidence.NONE,
        List.of(
            new Detail(
                deviation.type().name().toLowerCase(Locale.ROOT),
                null,
                null,
                null,
                outcome == Outcome.FAILED,
                deviation.clause(),
                null,
                null)));
  }

  /** Empty if the day cannot be judged. */
  private Optional<Finding> ofDay(LocalDate day, long rows) {
    Forecast forecast = forecasts.apply(day);
    Optional<Forecast.Band> learned =
        forecast instanceof Forecast.Band band
            ? Optional.of(withinReason(band, day))
            : grossBand(day);
    if (learned.isEmpty() || calendar.isQuiet(day)) {
      return Optional.empty();
    }
    Forecast.Band band = learned.get();
    long min = Math.max(1, (long) Math.floor(band.min()));
    long max = (long) Math.ceil(band.max());
    long expected = Math.round(band.expected());
    boolean fellAlike = rows < min && columns.evenDays().contains(day);
    boolean isHoliday = fellAlike && PublicHolidays.anyIncludes(day) && rows >= leastOnHoliday(day);
    boolean passes =
        (rows >= min && rows <= max)
            || isHoliday
            || firstJudgedAt.apply(day).filter(isDismissed).isPresent();
    boolean weekly =
        forecast instanceof Forecast.Band
            && (earlier.containsKey(day.minusWeeks(1)) || earlier.containsKey(day.minusWeeks(2)));
    String clause =
        "got %s for %s; %s brings %s."
            .formatted(
                Wording.rows(rows),
                Wording.day(day),
                weekly ? "a " + Wording.weekday(day.getDayOfWeek()) : "a load",
                Wording.range(min, max));
    if (fellAlike) {
      clause +=
          isHoliday
              ? " It was a public holiday, and every part of the day's rows fell alike."
              : " Every part of the day's rows fell alike.";
    }
    Outcome outcome = passes ? Outcome.PASSED : severity(rows, expected);
    Finding finding =
        of(
            outcome,
            rows,
            expected,
            new Range(BigDecimal.valueOf(min), BigDecimal.valueOf(max)),
            container + " " + clause);
    if (passes) {
      return Optional.of(finding);
    }
    NavigableMap<LocalDate, Double> past = new TreeMap<>();
    earlier.headMap(day).forEach((then, count) -> past.put(then, count.doubleValue()));
    Detail.Trend trend =
        new Detail.Trend(false, (double) rows, (double) expected, (double) min, (double) max, past);
    return Optional.of(
        finding.with(
            List.of(
                new Detail(
                    fellAlike ? Detail.EVEN_DIP : Detail.ROWS,
                    null,
                    null,
                    day,
                    outcome == Outcome.FAILED,
                    clause,
                    null,
                    trend))));
  }

  private double leastOnHoliday(LocalDate day) {
    return HOLIDAY_SHARE
        * earlier.headMap(day, false).values().stream().mapToLong(it -> it).min().orElse(0);
  }

  /** However noisy a table is, a day far below all the recent ones is short of rows. */
  private Forecast.Band withinReason(Forecast.Band band, LocalDate day) {
    LongSummaryStatistics alike =
        alike(day).stream().mapToLong(Long::longValue).summaryStatistics();
    if (alike.getCount() < FEWEST_DAYS || PublicHolidays.anyIncludes(day)) {
      return band;
    }
    double least = Math.min((double) alike.getMin(), band.expected());
    double most = Math.max((double) alike.getMax(), band.expected());
    double share = alike.getCount() < Weekdays.DAYS - 1 ? HALVED * HALVED : HALVED;
    double floor = Math.min(share * least, least - 2 * Math.sqrt(least));
    double min = Math.max(band.min(), floor);
    double max = Math.min(band.max(), MOST_TIMES * (most + 2));
    return new Forecast.Band(band.expected(), min, max, band.reason());
  }

  /** The rows of the earlier working days or weekend days, whichever this is. Smallest first. */
  private List<Long> alike(LocalDate day) {
    return earlier.headMap(day, false).entrySet().stream()
        .filter(it -> Weekdays.isWeekend(it.getKey()) == Weekdays.isWeekend(day))
        .map(Map.Entry::getValue)
        .sorted()
        .toList();
  }

  /** It takes a week, since a weekend may well be half of a working day. */
  private Optional<Forecast.Band> grossBand(LocalDate day) {
    NavigableMap<LocalDate, Long> before = earlier.headMap(day, false);
    if (before.size() < FEWEST_DAYS || before.firstKey().plusWeeks(1).isAfter(day)) {
      return Optional.empty();
    }
    List<Long> alike = alike(day);
    List<Long> sizes = alike.size() >= 2 ? alike : before.values().stream().sorted().toList();
    // Among many, the smallest and the largest may have been faults.
    int spared = sizes.size() >= 2 * Weekdays.DAYS ? 1 : 0;
    double least = sizes.get(spared);
    double most = sizes.get(sizes.size() - 1 - spared);
    return Optional.of(
        new Forecast.Band(
            sizes.get(sizes.size() / 2),
            Math.min(HALVED * least, least - 3 * Math.sqrt(least)),
            Math.max(DOUBLED * most, most + 3 * Math.sqrt(most) + 2),
            ""));
  }

  private static Outcome severity(long observed, long expected) {
    return GROSS * observed <= expected || observed >= GROSS * expected
        ? Outcome.FAILED
        : Outcome.WARNED;
  }

  private Finding of(
      Outcome outcome,
      long observed,
      @Nullable Long expected,
      @Nullable Range limits,
      String message) {
    BigDecimal value = BigDecimal.valueOf(observed);
    return new Finding(
        outcome,
        value,
        ValueSource.EXACT,
        expected == null ? null : BigDecimal.valueOf(expected),
        value,
        limits,
        message,
        null,
        report.evidence());
  }
}
