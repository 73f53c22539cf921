package io.plimsoll.evaluator;

import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;
import static java.util.Objects.requireNonNull;

import io.plimsoll.core.auto.ColumnReport;
import io.plimsoll.core.auto.TableReport;
import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Feedback;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.learning.training.SeriesForecast;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.verdicts.AutoEvaluation;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Judges one measurement's report of its table: for an {@code auto} check, and for a dynamic check
 * on the row count where the table's days are known.
 */
final class TableReportEvaluator {
  private final Measurement measurement;
  private final TableReport report;
  private final NewRowsHistory days;
  private final History history;
  private final TrainingCoordinator training;
  private final NavigableMap<LocalDate, Long> earlier = new TreeMap<>();
  private final boolean hasDays;
  private final ReadyForecasts forecasts;

  private final ColumnReport columns;

  /**
   * Asks for the limits that are not ready. The report's past must be in history, unless this is a
   * dry run.
   */
  TableReportEvaluator(
      Measurement measurement,
      TableReport report,
      NewRowsHistory days,
      History history,
      TrainingCoordinator training,
      ColumnReport columns) {
    this.measurement = measurement;
    this.report = report;
    this.days = days;
    this.history = history;
    this.training = training;
    this.columns = columns;
    NavigableMap<LocalDate, Sample> stored = days.newest(AutoEvaluation.EARLIER_DAYS);
    stored.forEach((day, sample) -> earlier.put(day, sample.value().toDecimal().longValue()));
    if (stored.isEmpty()) {
      report.past().descendingMap().entrySet().stream()
          .filter(it -> it.getValue() > 0)
          .limit(AutoEvaluation.EARLIER_DAYS)
          .forEach(it -> earlier.put(it.getKey(), it.getValue()));
    }
    this.hasDays = !earlier.isEmpty() || !report.due().isEmpty();
    // A model that has learned a day still has that day's band, so judging it again unlearns
    // nothing.
    this.forecasts =
        report.due().isEmpty()
            ? new ReadyForecasts(Map.of(), true)
            : training.forecastsFor(
                ofDay(
                    stored.containsKey(report.due().firstKey()) && report.due().size() == 1
                        ? stored.lastKey().plusDays(1)
                        : report.due().firstKey()),
                history,
                List.of());
  }

  boolean isReady() {
    return forecasts.complete();
  }

  /** The measurement less the checks that are judged here. */
  Measurement remainder(Measurement whole) {
    return whole.with(whole.checks().stream().filter(check -> !takes(check)).toList());
  }

  /**
   * Judges any check.
   *
   * @param usual gives the finding that the check has without a report
   */
  Finding judge(Check check, Supplier<Finding> usual) {
    if (check.isAuto()) {
      return findingOf(check);
    }
    if (takes(check)) {
      return inTotals(findingOf(check));
    }
    Finding finding = usual.get();
    boolean unguarded =
        isDynamicCount(check)
            && finding.outcome() == Outcome.NOT_ASSERTED
            && !report.deviations().isEmpty();
    return unguarded ? inTotals(findingOf(check)) : finding;
  }

  /** Puts the days that were judged into history, and has the next day's limits learned. */
  boolean record() {
    days.recordDue(report, measurement.reading().takenAt());
    return !report.due().isEmpty()
        && training.learnAhead(ofDay(report.due().lastKey().plusDays(1)));
  }

  static boolean isDynamicCount(Check check) {
    return check.assertion().isDynamic() && check.assertion().series().equals(Series.ROW_COUNT);
  }

  private boolean takes(Check check) {
    return check.isAuto() || (isDynamicCount(check) && hasDays);
  }

  private Finding findingOf(Check check) {
    SeriesForecast forecast = forecasts.ready().get(ofDays(check));
    List<Feedback> feedback = history.feedbackEntries(report.series());
    Finding finding =
        new AutoEvaluation(
                Text.shortened(measurement.scan().container().name()),
                report,
                check.isAuto() ? columns : ColumnReport.NONE,
                measurement.businessCalendar(),
                earlier,
                day ->
                    forecast instanceof SeriesForecast.OfWhole whole
                        ? whole.at(day, LocalTime.MAX)
                        : SeriesForecast.UNTRAINED,
                time -> feedback.stream().anyMatch(it -> !it.to().isBefore(time)),
                day -> days.judgedAt(day, report.due().getOrDefault(day, 0L)))
            .finding();
    return forecast == null && !report.due().isEmpty() && !finding.outcome().isAnomalous()
        ? finding.withoutLimits()
        : finding;
  }

  /** A check on the row count gives its numbers as totals, and asserts nothing without limits. */
  private Finding inTotals(Finding finding) {
    BigDecimal total = BigDecimal.valueOf(report.total());
    BigDecimal rest = total.subtract(requireNonNull(finding.observed()));
    Range limits = finding.limits();
    Outcome outcome = finding.outcome().isAnomalous() ? Outcome.FAILED : finding.outcome();
    return new Finding(
        limits == null && outcome == Outcome.PASSED ? Outcome.NOT_ASSERTED : outcome,
        total,
        finding.source(),
        ifPresent(finding.baseline(), rest::add),
        total,
        ifPresent(
            limits,
            it -> new Range(ifPresent(it.min(), rest::add), ifPresent(it.max(), rest::add))),
        finding.message(),
        null,
        finding.evidence(),
        finding.details());
  }

  /** What inference is to forecast: the rows of a day, for each check that is judged here. */
  private Measurement ofDay(LocalDate day) {
    Reading reading =
        Reading.of(
            measurement.reading().takenAt(),
            List.of(MeasuredValue.of(report.series(), Ratio.ZERO, ValueSource.EXACT)));
    return Measurement.of(measurement.scan(), day, reading, measurement.businessCalendar())
        .with(
            measurement.checks().stream()
                .filter(this::takes)
                .map(
                    it ->
                        new Check(
                            it.reference(),
                            it.category(),
                            it.blocking(),
                            it.tags(),
                            null,
                            ofDays(it),
                            null))
                .toList());
  }

  private Assertion ofDays(Check check) {
    return Assertion.dynamic(report.series(), requireNonNull(check.assertion().sensitivity()));
  }
}
