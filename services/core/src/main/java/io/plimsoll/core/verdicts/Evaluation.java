package io.plimsoll.core.verdicts;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Baseline;
import io.plimsoll.core.checks.Compared;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The one function that judges a check. It is pure: it reads history and changes nothing. */
public final class Evaluation {
  private final Assertion assertion;
  private final Measurement measurement;
  private final MeasuredValue measured;
  private final String subject;

  private Evaluation(Assertion assertion, Measurement measurement, MeasuredValue measured) {
    this.assertion = assertion;
    this.measurement = measurement;
    this.measured = measured;
    this.subject = Text.shortened(measurement.scan().container().name());
  }

  public static Finding judge(Assertion assertion, Measurement measurement, History history) {
    Reading reading = measurement.reading();
    return reading
        .valueOf(assertion.series())
        .map(measured -> new Evaluation(assertion, measurement, measured).against(history))
        .orElseGet(() -> unmeasured(assertion, reading));
  }

  private static Finding unmeasured(Assertion assertion, Reading reading) {
    Series series = assertion.series();
    Optional<Gap> gap = reading.gapOf(series);
    Outcome outcome = Outcome.ERROR;
    if (gap.filter(it -> it.kind() == Gap.Kind.NO_DATA).isPresent()) {
      // A container with no usable time is not fresh, though it has no age.
      outcome = series.metric() == Metric.STALENESS ? Outcome.FAILED : Outcome.NOT_ASSERTED;
    }
    String reason =
        gap.map(Gap::reason)
            .orElse(
                requireNonNullElse(
                    reading.error(), "The reading holds no " + series.metric().label() + "."));
    return new Finding(outcome, null, null, null, null, assertion.widestLimits(), reason);
  }

  private Finding against(History history) {
    if (assertion.baselines().isEmpty()) {
      return compare(null, 0);
    }
    List<Finding> findings = new ArrayList<>();
    SortedSet<LocalDate> missing = new TreeSet<>();
    for (Baseline baseline : assertion.baselines()) {
      Baseline.Lookup earlier = baseline.find(assertion.series(), measurement.moment(), history);
      missing.addAll(earlier.missing());
      if (earlier.value() != null) {
        findings.add(compare(earlier.value(), baseline.days()));
      }
    }
    return findings.stream()
        .max(comparing(Finding::outcome))
        .orElseGet(
            () ->
                Finding.notAsserted(
                    measured,
                    assertion.widestLimits(),
                    countSentences().tooLittleHistory(missing)));
  }

  private Finding compare(@Nullable Ratio baseline, int days) {
    Ratio earlier = requireNonNullElse(baseline, Ratio.ZERO);
    Compared compared = assertion.comparison().of(Ratio.of(measured.value()), earlier, days);
    Range warn = assertion.warn();
    Range fail = assertion.fail();
    boolean failed = fail != null && !fail.accepts(compared);
    boolean warned = warn != null && !warn.accepts(compared);
    Range limits = failed || warn == null ? assertion.widestLimits() : warn;
    Ratio value = compared.value();
    return new Finding(
        failed ? Outcome.FAILED : warned ? Outcome.WARNED : Outcome.PASSED,
        measured.value(),
        measured.source(),
        baseline == null ? null : baseline.toDecimal(),
        value == null ? null : value.toDecimal(),
        limits,
        switch (assertion.series().metric()) {
          case ROW_COUNT -> countSentences().judged(earlier, days, compared, limits);
          case STALENESS ->
              AgeSentence.of(subject, measured, measurement.reading().takenAt(), limits);
        });
  }

  private CountSentences countSentences() {
    return new CountSentences(subject, assertion, measured);
  }
}
