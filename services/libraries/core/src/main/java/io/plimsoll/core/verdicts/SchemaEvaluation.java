package io.plimsoll.core.verdicts;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.columns.Detail;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Wording;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.schema.SchemaReport;
import java.util.List;
import java.util.stream.Stream;

/** Judges what was found of a table's columns, for the rules {@code schema} and {@code auto}. */
public final class SchemaEvaluation {
  private static final int MOST_SENTENCES = 3;

  private SchemaEvaluation() {}

  /**
   * Judges any check.
   *
   * @param usual the finding that it has without a report on the schema
   */
  public static Finding judge(
      Check check, Measurement measurement, History history, Finding usual) {
    SchemaReport report = SchemaReport.in(measurement.reading(), check.id()).orElse(null);
    Finding finding = report == null ? usual : judge(check, measurement, history, usual, report);
    return measurement
        .reading()
        .gapOf(SchemaReport.UNREAD)
        .filter(gap -> check.isAuto())
        .map(gap -> finding.withNote(gap.reason()))
        .orElse(finding);
  }

  private static Finding judge(
      Check check, Measurement measurement, History history, Finding usual, SchemaReport report) {
    String container = Text.shortened(measurement.scan().container().name());
    Series series = check.assertion().series();
    List<Detail> details =
        report.details(
            since ->
                history.feedbackEntries(Series.SCHEMA).stream()
                    .anyMatch(it -> !it.to().isBefore(since)));
    if (details.isEmpty()) {
      return check.isAuto() ? usual : unchanged(container, report, !series.arguments().isEmpty());
    }
    Finding changed = changed(container, details);
    boolean explainsAll =
        report.status() == SchemaReport.Status.TIME_COLUMN_BROKEN
            && changed.outcome() == Outcome.FAILED;
    return check.isAuto() && !explainsAll && usual.outcome().compareTo(Outcome.WARNED) >= 0
        ? joined(changed, usual)
        : changed;
  }

  private static Finding unchanged(String container, SchemaReport report, boolean hasRequired) {
    String has =
        "%s has %s column%s"
            .formatted(
                container, Wording.number(report.columns()), report.columns() == 1 ? "" : "s");
    if (hasRequired) {
      return Finding.unmeasured(Outcome.PASSED, null, has + ", with all that are required.");
    }
    return report.status() == SchemaReport.Status.FIRST
        ? Finding.unmeasured(
            Outcome.NOT_ASSERTED, null, has + ". Its schema is guarded from its next reading on.")
        : Finding.unmeasured(Outcome.PASSED, null, has + ", as expected.");
  }

  private static Finding changed(String container, List<Detail> details) {
    String message =
        details.stream()
            .limit(MOST_SENTENCES)
            .map(Detail::clause)
            .collect(joining(" It ", container + " ", ""));
    return Finding.unmeasured(
            details.get(0).severe() ? Outcome.FAILED : Outcome.WARNED,
            null,
            details.size() > MOST_SENTENCES ? message + " Other columns differ too." : message)
        .with(details.stream().limit(Detail.MOST).toList());
  }

  /** The schema comes first, unless it only warns and the rest is graver. */
  private static Finding joined(Finding schema, Finding rest) {
    boolean leads = schema.outcome().compareTo(rest.outcome()) >= 0;
    Finding first = leads ? schema : rest;
    Finding second = leads ? rest : schema;
    return new Finding(
        first.outcome(),
        rest.observed(),
        rest.source(),
        rest.baseline(),
        rest.value(),
        rest.limits(),
        first.message() + " " + second.message(),
        rest.breaches(),
        rest.evidence(),
        Stream.concat(first.details().stream(), second.details().stream())
            .limit(Detail.MOST)
            .toList());
  }
}
