package io.plimsoll.core.verdicts;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Compared;
import io.plimsoll.core.checks.Comparison;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.ValueSource;
import java.time.LocalDate;
import java.util.SortedSet;

/** Says in one plain sentence what a check of the row count saw and what it expected. */
record CountSentences(String container, Assertion assertion, MeasuredValue measured) {
  private static final int LISTED_DAYS = 3;

  String judged(Ratio baseline, int days, Compared compared, Range limits) {
    String subject =
        measured.source() == ValueSource.ESTIMATE
            ? "By the database's estimate, " + container
            : container;
    boolean percent = assertion.comparison() == Comparison.PERCENTAGE;
    Figures figures = percent ? Figures.PERCENT : Figures.PLAIN;
    String expected = figures.range(limits);
    Ratio observed = Ratio.of(measured.value());
    Ratio value = compared.value();
    String shown = value == null ? "" : figures.judged(value, limits);
    return switch (assertion.comparison()) {
      case VALUE -> "%s has %s; expected %s.".formatted(subject, rows(shown), expected);
      case TRAILING_MEAN ->
          "%s averages %s over %d days (%s now); expected %s."
              .formatted(subject, rows(shown), days + 1, Figures.PLAIN.of(observed), expected);
      case DIFFERENCE, PERCENTAGE -> {
        int direction = observed.minus(baseline).signum();
        String size = shown.startsWith("-") ? shown.substring(1) : shown;
        String amount = value == null ? "from nothing" : "by " + (percent ? size : rows(size));
        yield "%s %s %s (%s to %s); expected %s%s."
            .formatted(
                subject,
                direction == 0 ? "has not changed" : (direction > 0 ? "grew " : "shrank ") + amount,
                days == 1 ? "since yesterday" : "in " + days + " days",
                Figures.PLAIN.of(baseline),
                Figures.PLAIN.of(observed),
                // After "shrank by 50", a bare "expected 30 to 70" would read as a pass.
                direction > 0 ? "" : "a change of ",
                expected);
      }
    };
  }

  String tooLittleHistory(SortedSet<LocalDate> missing) {
    int reach = assertion.reachInDays();
    String listed =
        missing.stream().limit(LISTED_DAYS).map(LocalDate::toString).collect(joining(", "));
    int more = missing.size() - LISTED_DAYS;
    return "%s has insufficient historical volume measurements: the check needs a count on %s, and has none for %s%s."
        .formatted(
            container,
            reach == 1 ? "the previous day" : "each of the previous " + reach + " days",
            listed,
            more > 0 ? " and " + more + " more" : "");
  }

  private static String rows(String number) {
    return number + (number.equals("1") ? " row" : " rows");
  }
}
