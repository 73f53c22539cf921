package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.as;
import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;

import io.plimsoll.core.checks.Assertion;
import io.plimsoll.core.checks.Baseline;
import io.plimsoll.core.checks.Category;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.checks.CheckReference;
import io.plimsoll.core.checks.Comparison;
import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DayValue;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.schemas.events.BaselineKind;
import io.plimsoll.schemas.events.CheckDefinition;
import java.math.BigDecimal;

/** Checks in their general form. */
public final class CheckMapping {
  private CheckMapping() {}

  public static CheckDefinition toAvro(Check check) {
    CheckReference reference = check.reference();
    Assertion assertion = check.assertion();
    return new CheckDefinition(
        reference.id(),
        Math.toIntExact(reference.revision().number()),
        reference.name(),
        reference.rule(),
        as(io.plimsoll.schemas.events.Category.class, check.category()),
        check.blocking(),
        check.tags(),
        check.defaultAssigneeId(),
        SeriesMapping.toAvro(assertion.series()),
        as(io.plimsoll.schemas.events.Comparison.class, assertion.comparison()),
        each(assertion.baselines(), CheckMapping::toAvro),
        ifPresent(assertion.warn(), CheckMapping::toAvro),
        ifPresent(assertion.fail(), CheckMapping::toAvro),
        assertion.countsGroups(),
        ifPresent(assertion.sensitivity(), Sensitivity::level),
        ifPresent(check.learner(), ManagedCheckKind::label));
  }

  static io.plimsoll.schemas.events.Range toAvro(Range range) {
    return new io.plimsoll.schemas.events.Range(
        ifPresent(range.min(), BigDecimal::toPlainString),
        ifPresent(range.max(), BigDecimal::toPlainString),
        as(io.plimsoll.schemas.events.Ends.class, range.ends()));
  }

  private static io.plimsoll.schemas.events.Baseline toAvro(Baseline baseline) {
    return new io.plimsoll.schemas.events.Baseline(
        as(BaselineKind.class, baseline.kind()),
        baseline.days(),
        as(io.plimsoll.schemas.events.Calendar.class, baseline.calendar()),
        as(io.plimsoll.schemas.events.DayValue.class, baseline.dayValue()));
  }

  public static Check fromAvro(CheckDefinition check) {
    return new Check(
        new CheckReference(
            check.getId(),
            new Revision(check.getRevision()),
            Text.name("name", check.getName()),
            Text.name("rule", check.getRule())),
        as(Category.class, check.getCategory()),
        check.getBlocking(),
        check.getTags(),
        check.getDefaultAssigneeId(),
        new Assertion(
            SeriesMapping.fromAvro(check.getSeries()),
            as(Comparison.class, check.getComparison()),
            each(check.getBaselines(), CheckMapping::fromAvro),
            ifPresent(check.getWarn(), CheckMapping::fromAvro),
            ifPresent(check.getFail(), CheckMapping::fromAvro),
            check.getCountsGroups(),
            ifPresent(check.getSensitivity(), Sensitivity::new)),
        ifPresent(
            check.getLearner(), name -> Labelled.parse("learner", name, ManagedCheckKind.class)));
  }

  static Range fromAvro(io.plimsoll.schemas.events.Range range) {
    return new Range(
        ifPresent(range.getMin(), min -> Numbers.parse("min", min)),
        ifPresent(range.getMax(), max -> Numbers.parse("max", max)),
        as(Range.Ends.class, range.getEnds()));
  }

  private static Baseline fromAvro(io.plimsoll.schemas.events.Baseline baseline) {
    return new Baseline(
        as(Baseline.Kind.class, baseline.getKind()),
        baseline.getDays(),
        as(Calendar.class, baseline.getCalendar()),
        as(DayValue.class, baseline.getDayValue()));
  }
}
