package io.plimsoll.core.verdicts;

import io.plimsoll.core.auto.ColumnReport;
import io.plimsoll.core.auto.TableReport;
import io.plimsoll.core.auto.guards.DayCounts;
import io.plimsoll.core.auto.rhythm.Rhythm;
import io.plimsoll.core.auto.rhythm.RhythmFinder;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.learning.adaptive.AdaptiveLearner;
import io.plimsoll.core.scans.SqlEvidence;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Judges each past day of a table by the days before it, as {@code auto} would have. */
public final class AutoBacktest {
  /** A day that was judged. Its finding's observed value is the day's rows. */
  public record JudgedDay(LocalDate date, Finding finding) {}

  private AutoBacktest() {}

  /**
   * Judges the days that can be.
   *
   * @param days the rows of each day that had any, through the newest complete one
   * @param given the rhythm that a person has given, if any
   * @param columns what each day's columns show, where that is known
   */
  public static List<JudgedDay> of(
      String container,
      NavigableMap<LocalDate, Long> days,
      Sensitivity sensitivity,
      BusinessCalendar calendar,
      @Nullable Rhythm given,
      Map<LocalDate, ColumnReport> columns) {
    List<JudgedDay> judged = new ArrayList<>();
    AdaptiveLearner learner = AdaptiveLearner.start(sensitivity, MetricKind.PERIOD_ROWS);
    NavigableMap<LocalDate, Long> learned = new TreeMap<>();
    Rhythm rhythm = Rhythm.Weekly.NEVER;
    LocalDate newest = null;
    boolean hasEvenDays = columns.values().stream().anyMatch(it -> !it.evenDays().isEmpty());
    for (Map.Entry<LocalDate, Long> entry : days.entrySet()) {
      LocalDate day = entry.getKey();
      // It changes only with a day that has no rows, or has them unexpectedly.
      if (newest != null
          && (!rhythm.isRegular() || !rhythm.expects(day) || newest.plusDays(1).isBefore(day))) {
        DayCounts counts =
            DayCounts.NONE.plus(days.subMap(newest.minusDays(DayCounts.KEPT_DAYS), day));
        rhythm = given != null ? given : RhythmFinder.find(counts.days(), calendar);
        Rhythm known = rhythm;
        rhythm
            .after(newest, calendar)
            .takeWhile(day::isAfter)
            .skip(rhythm.emptyDaysAllowed())
            .limit(DayCounts.DORMANT_DAYS)
            .forEach(
                missed ->
                    judged.add(
                        new JudgedDay(
                            missed, AutoEvaluation.of(container, counts.missing(missed, known)))));
      }
      newest = day;
      if (entry.getValue() == RhythmFinder.UNKNOWN) {
        continue;
      }
      AdaptiveLearner before = learner;
      TableReport report = reportOf(entry, rhythm.isRegular() && rhythm.expects(day));
      Function<ColumnReport, Optional<Finding>> judge =
          ofColumns ->
              new AutoEvaluation(
                      container,
                      report,
                      ofColumns,
                      calendar,
                      learned,
                      it -> before.forecast(it, LocalTime.MAX),
                      since -> false,
                      it -> Optional.empty())
                  .ofFaultsOrNewestDay();
      judge
          .apply(columns.getOrDefault(day, ColumnReport.NONE))
          .map(
              finding ->
                  hasEvenDays
                          && !columns.containsKey(day)
                          && finding.outcome().isAnomalous()
                          && judge
                              .apply(ColumnReport.ofEvenDay(day))
                              .filter(it -> it.outcome() == Outcome.PASSED)
                              .isPresent()
                      ? unseenHoliday(finding)
                      : finding)
          .ifPresent(finding -> judged.add(new JudgedDay(day, finding)));
      if (rhythm instanceof Rhythm.Weekly || rhythm.expects(day)) {
        learner =
            learner
                .learn(
                    new Observation(
                        day,
                        LocalTime.MAX,
                        entry.getValue().doubleValue(),
                        calendar.isQuiet(day) ? ReadingLabel.QUIET : ReadingLabel.NONE))
                .prepared();
        learned.put(day, entry.getValue());
        if (learned.size() > AutoEvaluation.EARLIER_DAYS) {
          learned.pollFirstEntry();
        }
      }
    }
    return judged;
  }

  /** The day would pass if its rows fell alike, and its columns are not there to say. */
  private static Finding unseenHoliday(Finding low) {
    return new Finding(
        Outcome.NOT_ASSERTED,
        low.observed(),
        low.source(),
        low.baseline(),
        low.value(),
        low.limits(),
        low.message() + " It was a public holiday, and its columns are not known.",
        null,
        low.evidence());
  }

  private static TableReport reportOf(Map.Entry<LocalDate, Long> day, boolean isDue) {
    return new TableReport(
        Series.NEW_ROWS,
        day.getValue(),
        new TreeMap<>(isDue ? Map.of(day.getKey(), day.getValue()) : Map.of()),
        new TreeMap<>(),
        false,
        Map.of(),
        true,
        null,
        SqlEvidence.NONE);
  }
}
