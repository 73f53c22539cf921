package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.Scalars.as;
import static io.plimsoll.wire.mappings.Scalars.each;
import static io.plimsoll.wire.mappings.Scalars.ifPresent;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.verdicts.CheckResult;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import io.plimsoll.core.verdicts.Verdict;
import io.plimsoll.schemas.events.ScanResult;
import java.math.BigDecimal;

/** Verdicts and their findings. */
public final class VerdictMapping {
  private VerdictMapping() {}

  public static ScanResult toAvro(Verdict verdict) {
    Reading reading = verdict.reading();
    return new ScanResult(
        MeasurementMapping.toAvro(verdict.scan()),
        reading.takenAt(),
        verdict.businessDate(),
        verdict.judgedAt(),
        as(io.plimsoll.schemas.events.Outcome.class, verdict.outcome()),
        verdict.blocked(),
        reading.error(),
        each(reading.values(), MeasurementMapping::toAvro),
        each(reading.gaps(), MeasurementMapping::toAvro),
        each(verdict.results(), VerdictMapping::toAvro));
  }

  static io.plimsoll.schemas.events.CheckReference toAvro(CheckReference check) {
    return new io.plimsoll.schemas.events.CheckReference(
        check.id(), Math.toIntExact(check.revision().number()), check.name(), check.rule());
  }

  static io.plimsoll.schemas.events.Finding toAvro(Finding finding) {
    return new io.plimsoll.schemas.events.Finding(
        as(io.plimsoll.schemas.events.Outcome.class, finding.outcome()),
        ifPresent(finding.observed(), BigDecimal::toPlainString),
        ifPresent(
            finding.source(), source -> as(io.plimsoll.schemas.events.ValueSource.class, source)),
        ifPresent(finding.baseline(), BigDecimal::toPlainString),
        ifPresent(finding.value(), BigDecimal::toPlainString),
        ifPresent(finding.limits(), CheckMapping::toAvro),
        finding.message());
  }

  private static io.plimsoll.schemas.events.CheckResult toAvro(CheckResult result) {
    return new io.plimsoll.schemas.events.CheckResult(
        toAvro(result.check()),
        result.blocking(),
        toAvro(result.finding()),
        ifPresent(result.anomaly(), CheckResult.AnomalyVersion::id),
        ifPresent(result.anomaly(), CheckResult.AnomalyVersion::version));
  }

  public static Verdict fromAvro(ScanResult verdict) {
    return new Verdict(
        MeasurementMapping.fromAvro(verdict.getScan()),
        verdict.getBusinessDate(),
        new Reading(
            verdict.getMeasuredAt(),
            each(verdict.getValues(), MeasurementMapping::fromAvro),
            each(verdict.getGaps(), MeasurementMapping::fromAvro),
            verdict.getError()),
        verdict.getJudgedAt(),
        each(verdict.getResults(), VerdictMapping::fromAvro));
  }

  static CheckReference fromAvro(io.plimsoll.schemas.events.CheckReference check) {
    return new CheckReference(
        check.getId(), new Revision(check.getRevision()), check.getName(), check.getRule());
  }

  static Finding fromAvro(io.plimsoll.schemas.events.Finding finding) {
    return new Finding(
        as(Outcome.class, finding.getOutcome()),
        ifPresent(finding.getObserved(), Scalars::decimal),
        ifPresent(finding.getSource(), source -> as(ValueSource.class, source)),
        ifPresent(finding.getBaseline(), Scalars::decimal),
        ifPresent(finding.getValue(), Scalars::decimal),
        ifPresent(finding.getLimits(), CheckMapping::fromAvro),
        finding.getMessage());
  }

  private static CheckResult fromAvro(io.plimsoll.schemas.events.CheckResult result) {
    return new CheckResult(
        fromAvro(result.getCheck()),
        result.getBlocking(),
        fromAvro(result.getFinding()),
        ifPresent(
            result.getAnomalyId(),
            id ->
                new CheckResult.AnomalyVersion(
                    id, requireNonNullElse(result.getAnomalyVersion(), 1))));
  }
}
