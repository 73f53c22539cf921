package io.plimsoll.core.verdicts;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Comparison;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Segments;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.MeasuredValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/**
 * Says in one plain sentence how many groups or time segments broke a check's limits, and which
 * most.
 */
record GroupSentences(String container, Assertion assertion, MeasuredValue measured) {
  private static final int NAMED = 3;

  String judged(Breaches breaches, Range limits) {
    String expected = "%s of %s".formatted(measure(), formatter().range(limits));
    if (breaches.count() == 0) {
      return "Each of the %s %s has the expected %s%s."
          .formatted(number(breaches.judged()), parts(), expected, nullTimes());
    }
    String named =
        breaches.listed().stream().limit(NAMED).map(it -> named(it, limits)).collect(joining("; "));
    long more = breaches.count() - Math.min(NAMED, breaches.listed().size());
    return "%s of the %s (%s of %s) %s the expected %s%s%s%s."
        .formatted(
            NumberFormatter.PERCENT.judged(
                breaches.share(), new Range(BigDecimal.ZERO, BigDecimal.ONE, Range.Ends.EXCLUSIVE)),
            parts(),
            number(breaches.count()),
            number(breaches.judged()),
            breaches.count() == 1 ? "misses" : "miss",
            expected,
            named.isEmpty() ? "" : ": " + named,
            more > 0 && !named.isEmpty() ? "; and " + number(more) + " more" : "",
            nullTimes());
  }

  String forecast(Breaches breaches) {
    if (breaches.count() == 0) {
      return "Each of the %s %s has the expected %s."
          .formatted(number(breaches.judged()), parts(), measure());
    }
    String named =
        breaches.listed().stream()
            .limit(NAMED)
            .map(
                it ->
                    "%s has %s where about %s was expected"
                        .formatted(
                            it.key(),
                            formatter().of(Ratio.of(it.observed())),
                            formatter().of(Ratio.of(requireNonNull(it.baseline())))))
            .collect(joining("; "));
    long more = breaches.count() - NAMED;
    return "%s of the %s %s %s an unusual %s: %s%s."
        .formatted(
            number(breaches.count()),
            number(breaches.judged()),
            parts(),
            breaches.count() == 1 ? "has" : "have",
            measure(),
            named,
            more > 0 ? "; and " + number(more) + " more" : "");
  }

  String tooManyToLearn(int most) {
    return "Limits can be learned for at most %d groups, and there are %s %s: group by fewer values, or use fixed limits."
        .formatted(most, NumberFormatter.PLAIN.of(measured.value()), parts());
  }

  static String notLearned(long groups) {
    return number(groups) + (groups == 1 ? " group is" : " groups are") + " too new to judge.";
  }

  String nothingToJudge() {
    return "There are no %s to judge%s.".formatted(parts(), nullTimes());
  }

  String nothingToCompare() {
    return "None of the %s has an earlier value to compare with.".formatted(parts());
  }

  String tooManyToCompare() {
    return "Only %s of the %s %s could be kept to compare with their past: group by fewer values, or use fixed limits."
        .formatted(
            number(measured.breakdown().kept().size()),
            NumberFormatter.PLAIN.of(measured.value()),
            parts());
  }

  static String notCompared(long groups) {
    return number(groups)
        + (groups == 1 ? " group has" : " groups have")
        + " no earlier value to compare with.";
  }

  private String named(Breaches.Breach breach, Range limits) {
    BigDecimal value = breach.value();
    BigDecimal baseline = breach.baseline();
    NumberFormatter own = NumberFormatter.of(assertion.series().metric());
    String shown =
        value == null ? "a move from nothing" : formatter().judged(Ratio.of(value), limits);
    return baseline == null
        ? breach.key() + " has " + shown
        : "%s has %s (%s to %s)"
            .formatted(
                breach.key(),
                shown,
                own.of(Ratio.of(baseline)),
                own.of(Ratio.of(breach.observed())));
  }

  private String parts() {
    Series series = assertion.series();
    Segments segments = series.segments();
    return segments == null
        ? "groups of %s in %s"
            .formatted(Text.shortened(String.join(", ", series.groupBy())), container)
        : "%s segments of %s in %s"
            .formatted(
                segments.interval().label().toLowerCase(Locale.ROOT),
                Text.shortened(series.fields().get(0)),
                container);
  }

  private String measure() {
    Series series = assertion.series();
    String measure =
        ValueSentences.measure(
            series.metric(), series.segments() == null ? series.fields() : List.of());
    return assertion.baselines().isEmpty() ? measure : "change in " + measure;
  }

  private String nullTimes() {
    long rows = measured.leftOut();
    return rows == 0 || assertion.series().segments() == null
        ? ""
        : " (%s no time and %s counted apart)"
            .formatted(
                rows == 1 ? "1 row has" : number(rows) + " rows have", rows == 1 ? "is" : "are");
  }

  private NumberFormatter formatter() {
    return assertion.comparison() == Comparison.PERCENTAGE
        ? NumberFormatter.PERCENT
        : NumberFormatter.of(assertion.series().metric());
  }

  private static String number(long count) {
    return NumberFormatter.PLAIN.of(Ratio.of(count));
  }
}
