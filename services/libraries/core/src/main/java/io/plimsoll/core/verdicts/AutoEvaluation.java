package io.plimsoll.core.verdicts;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.auto.TableReport;
import io.plimsoll.core.auto.guards.Deviation;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.input.Wording;
import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.math.Weekdays;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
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
  private static final int FEWEST_DAYS = 3;
  private static final int MOST_SENTENCES = 3;

  public Finding finding() {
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
    List<Finding> faults =
        findings.stream()
            .filter(it -> it.outcome().isAnomalous())
            .sorted(Comparator.comparing(Finding::outcome).reversed())
            .limit(MOST_SENTENCES)
            .toList();
    if (!faults.isEmpty()) {
      return faults
          .get(0)
          .with(
              faults.stream().map(Finding::message).collect(joining(" ")), null, report.evidence());
    }
    if (!findings.isEmpty()) {
      return findings.get(0);
    }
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
    return new Finding(
        severity(deviation.observed(), deviation.expected()),
        observed,
        ValueSource.EXACT,
        BigDecimal.valueOf(deviation.expected()),
        observed,
        null,
        container + " " + deviation.clause(),
        null,
        SqlEvidence.NONE);
  }

  /** Empty if the day cannot be judged. */
  public Optional<Finding> ofDay(LocalDate day, long rows) {
    Forecast forecast = forecasts.apply(day);
    Optional<Forecast.Band> learned =
        forecast instanceof Forecast.Band band ? Optional.of(band) : grossBand(day);
    if (learned.isEmpty() || calendar.isQuiet(day)) {
      return Optional.empty();
    }
    Forecast.Band band = learned.get();
    long min = Math.max(1, (long) Math.floor(band.min()));
    long max = (long) Math.ceil(band.max());
    long expected = Math.round(band.expected());
    boolean passes =
        (rows >= min && rows <= max) || firstJudgedAt.apply(day).filter(isDismissed).isPresent();
    boolean weekly =
        forecast instanceof Forecast.Band
            && (earlier.containsKey(day.minusWeeks(1)) || earlier.containsKey(day.minusWeeks(2)));
    return Optional.of(
        of(
            passes ? Outcome.PASSED : severity(rows, expected),
            rows,
            expected,
            new Range(BigDecimal.valueOf(min), BigDecimal.valueOf(max)),
            "%s got %s for %s; %s brings %s."
                .formatted(
                    container,
                    Wording.rows(rows),
                    Wording.day(day),
                    weekly ? "a " + Wording.weekday(day.getDayOfWeek()) : "a load",
                    Wording.range(min, max))));
  }

  /** It takes a week, since a weekend may well be half of a working day. */
  private Optional<Forecast.Band> grossBand(LocalDate day) {
    NavigableMap<LocalDate, Long> before = earlier.headMap(day, false);
    if (before.size() < FEWEST_DAYS || before.firstKey().plusWeeks(1).isAfter(day)) {
      return Optional.empty();
    }
    List<Long> alike =
        before.entrySet().stream()
            .filter(it -> Weekdays.isWeekend(it.getKey()) == Weekdays.isWeekend(day))
            .map(Map.Entry::getValue)
            .sorted()
            .toList();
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
