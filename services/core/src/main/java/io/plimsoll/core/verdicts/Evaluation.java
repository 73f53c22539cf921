package io.plimsoll.core.verdicts;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Baseline;
import io.plimsoll.core.checks.Compared;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The one function that judges a check. It is pure: it reads history and changes nothing. */
public final class Evaluation {
  private Evaluation() {}

  public static Finding judge(Assertion assertion, Measurement measurement, History history) {
    Sentences sentences = new Sentences(measurement.scan().container(), assertion);
    Reading reading = measurement.reading();
    Optional<MeasuredValue> measured = reading.valueOf(assertion.series());
    if (measured.isEmpty()) {
      String message = sentences.unread(reading.error());
      return new Finding(Outcome.ERROR, null, null, null, widest(assertion), message);
    }
    BigDecimal observed = measured.get().value();
    if (assertion.baselines().isEmpty()) {
      return compare(assertion, observed, null, 0, sentences);
    }
    List<Finding> findings = new ArrayList<>();
    SortedSet<LocalDate> missing = new TreeSet<>();
    for (Baseline baseline : assertion.baselines()) {
      Baseline.Lookup earlier = baseline.find(assertion.series(), measurement.moment(), history);
      missing.addAll(earlier.missing());
      if (earlier.value() != null) {
        findings.add(compare(assertion, observed, earlier.value(), baseline.days(), sentences));
      }
    }
    return findings.stream()
        .max(comparing(Finding::outcome))
        .orElseGet(
            () ->
                new Finding(
                    Outcome.NOT_ASSERTED,
                    observed,
                    null,
                    null,
                    widest(assertion),
                    sentences.tooLittleHistory(missing)));
  }

  private static Finding compare(
      Assertion assertion,
      BigDecimal observed,
      @Nullable Ratio baseline,
      int days,
      Sentences sentences) {
    Ratio earlier = requireNonNullElse(baseline, Ratio.ZERO);
    Compared compared = assertion.comparison().of(Ratio.of(observed), earlier, days);
    Range warn = assertion.warn();
    Range fail = assertion.fail();
    boolean failed = fail != null && !fail.accepts(compared);
    boolean warned = warn != null && !warn.accepts(compared);
    Range limits = failed || warn == null ? widest(assertion) : warn;
    Ratio value = compared.value();
    return new Finding(
        failed ? Outcome.FAILED : warned ? Outcome.WARNED : Outcome.PASSED,
        observed,
        baseline == null ? null : baseline.toDecimal(),
        value == null ? null : value.toDecimal(),
        limits,
        sentences.judged(Ratio.of(observed), earlier, days, compared, limits));
  }

  private static Range widest(Assertion assertion) {
    Range fail = assertion.fail();
    return fail != null ? fail : requireNonNull(assertion.warn());
  }
}
