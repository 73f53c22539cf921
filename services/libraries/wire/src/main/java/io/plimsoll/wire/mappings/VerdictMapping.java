package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.as;
import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.verdicts.CheckResult;
import io.plimsoll.core.verdicts.Verdict;
import io.plimsoll.schemas.events.ScanResult;

/** Verdicts. */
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
        verdict.quiet(),
        reading.error(),
        each(reading.values(), ValueMapping::toAvro),
        each(reading.gaps(), ValueMapping::toAvro),
        each(verdict.results(), VerdictMapping::toAvro));
  }

  static io.plimsoll.schemas.events.CheckReference toAvro(CheckReference check) {
    return new io.plimsoll.schemas.events.CheckReference(
        check.id(), Math.toIntExact(check.revision().number()), check.name(), check.rule());
  }

  private static io.plimsoll.schemas.events.CheckResult toAvro(CheckResult result) {
    return new io.plimsoll.schemas.events.CheckResult(
        toAvro(result.check()),
        result.blocking(),
        FindingMapping.toAvro(result.finding()),
        ifPresent(result.anomaly(), CheckResult.AnomalyVersion::id),
        ifPresent(result.anomaly(), CheckResult.AnomalyVersion::version));
  }

  public static Verdict fromAvro(ScanResult verdict) {
    return new Verdict(
        MeasurementMapping.fromAvro(verdict.getScan()),
        verdict.getBusinessDate(),
        new Reading(
            verdict.getMeasuredAt(),
            each(verdict.getValues(), ValueMapping::fromAvro),
            each(verdict.getGaps(), ValueMapping::fromAvro),
            verdict.getError()),
        verdict.getJudgedAt(),
        verdict.getQuiet(),
        each(verdict.getResults(), VerdictMapping::fromAvro));
  }

  static CheckReference fromAvro(io.plimsoll.schemas.events.CheckReference check) {
    return new CheckReference(
        check.getId(), new Revision(check.getRevision()), check.getName(), check.getRule());
  }

  private static CheckResult fromAvro(io.plimsoll.schemas.events.CheckResult result) {
    return new CheckResult(
        fromAvro(result.getCheck()),
        result.getBlocking(),
        FindingMapping.fromAvro(result.getFinding()),
        ifPresent(
            result.getAnomalyId(),
            id ->
                new CheckResult.AnomalyVersion(
                    id, requireNonNullElse(result.getAnomalyVersion(), 1))));
  }
}
