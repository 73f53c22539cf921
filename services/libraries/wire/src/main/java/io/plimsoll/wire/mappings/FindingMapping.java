package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.as;
import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;

import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.core.verdicts.Breaches;
import io.plimsoll.core.verdicts.Finding;
import io.plimsoll.core.verdicts.Outcome;
import java.math.BigDecimal;

/** How one check came out. */
public final class FindingMapping {
  private FindingMapping() {}

  public static io.plimsoll.schemas.events.Finding toAvro(Finding finding) {
    return new io.plimsoll.schemas.events.Finding(
        as(io.plimsoll.schemas.events.Outcome.class, finding.outcome()),
        ifPresent(finding.observed(), BigDecimal::toPlainString),
        ifPresent(
            finding.source(), source -> as(io.plimsoll.schemas.events.ValueSource.class, source)),
        ifPresent(finding.baseline(), BigDecimal::toPlainString),
        ifPresent(finding.value(), BigDecimal::toPlainString),
        ifPresent(finding.limits(), CheckMapping::toAvro),
        finding.message(),
        ifPresent(
            finding.breaches(),
            it ->
                new io.plimsoll.schemas.events.Breaches(
                    it.count(),
                    it.judged(),
                    each(it.listed(), FindingMapping::toAvro),
                    each(it.newest(), FindingMapping::toAvro))),
        finding.evidence().sql(),
        finding.evidence().failingRowsSql(),
        each(finding.details(), DetailMapping::toAvro));
  }

  private static io.plimsoll.schemas.events.Breach toAvro(Breaches.Breach breach) {
    return new io.plimsoll.schemas.events.Breach(
        breach.key(), breach.observed().toPlainString(),
        ifPresent(breach.baseline(), BigDecimal::toPlainString),
            ifPresent(breach.value(), BigDecimal::toPlainString));
  }

  public static Finding fromAvro(io.plimsoll.schemas.events.Finding finding) {
    return new Finding(
        as(Outcome.class, finding.getOutcome()),
        ifPresent(finding.getObserved(), AvroConversions::decimal),
        ifPresent(finding.getSource(), source -> as(ValueSource.class, source)),
        ifPresent(finding.getBaseline(), AvroConversions::decimal),
        ifPresent(finding.getValue(), AvroConversions::decimal),
        ifPresent(finding.getLimits(), CheckMapping::fromAvro),
        finding.getMessage(),
        ifPresent(
            finding.getBreaches(),
            it ->
                new Breaches(
                    it.getCount(),
                    it.getJudged(),
                    each(it.getListed(), FindingMapping::fromAvro),
                    each(it.getNewest(), FindingMapping::fromAvro))),
        new SqlEvidence(finding.getSql(), finding.getFailingRowsSql()),
        each(finding.getDetails(), DetailMapping::fromAvro));
  }

  private static Breaches.Breach fromAvro(io.plimsoll.schemas.events.Breach breach) {
    return new Breaches.Breach(
        breach.getKey(), AvroConversions.decimal(breach.getObserved()),
        ifPresent(breach.getBaseline(), AvroConversions::decimal),
            ifPresent(breach.getValue(), AvroConversions::decimal));
  }
}
