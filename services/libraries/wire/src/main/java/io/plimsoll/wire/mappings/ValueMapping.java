package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.as;
import static io.plimsoll.wire.mappings.AvroConversions.each;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;

/** What a reading holds for one series: a value, or a gap. */
public final class ValueMapping {
  private ValueMapping() {}

  public static io.plimsoll.schemas.events.MeasuredValue toAvro(MeasuredValue value) {
    String exact = value.value().exactly();
    return new io.plimsoll.schemas.events.MeasuredValue(
        SeriesMapping.toAvro(value.series()),
        value.decimal().toPlainString(),
        exact.contains("/") ? exact : null,
        as(io.plimsoll.schemas.events.ValueSource.class, value.source()),
        value.leftOut(),
        each(value.breakdown().tallies(), ValueMapping::toAvro),
        each(value.breakdown().kept(), ValueMapping::toAvro),
        value.evidence().sql(),
        value.evidence().failingRowsSql());
  }

  static io.plimsoll.schemas.events.Gap toAvro(Gap gap) {
    return new io.plimsoll.schemas.events.Gap(
        SeriesMapping.toAvro(gap.series()),
        as(io.plimsoll.schemas.events.GapKind.class, gap.kind()),
        gap.reason(),
        gap.field());
  }

  public static io.plimsoll.schemas.events.Part toAvro(GroupValue part) {
    return new io.plimsoll.schemas.events.Part(part.key(), part.value().exactly());
  }

  private static io.plimsoll.schemas.events.Tally toAvro(Breakdown.Tally tally) {
    return new io.plimsoll.schemas.events.Tally(
        CheckMapping.toAvro(tally.limits()),
        tally.count(),
        each(tally.worst(), ValueMapping::toAvro));
  }

  public static MeasuredValue fromAvro(io.plimsoll.schemas.events.MeasuredValue value) {
    return new MeasuredValue(
        SeriesMapping.fromAvro(value.getSeries()),
        AvroConversions.ratio(requireNonNullElse(value.getFraction(), value.getValue())),
        as(ValueSource.class, value.getSource()),
        value.getLeftOut(),
        new Breakdown(
            each(value.getTallies(), ValueMapping::fromAvro),
            each(value.getGroups(), ValueMapping::fromAvro)),
        new SqlEvidence(value.getSql(), value.getFailingRowsSql()));
  }

  static Gap fromAvro(io.plimsoll.schemas.events.Gap gap) {
    return new Gap(
        SeriesMapping.fromAvro(gap.getSeries()),
        as(Gap.Kind.class, gap.getKind()),
        gap.getReason(),
        gap.getField());
  }

  public static GroupValue fromAvro(io.plimsoll.schemas.events.Part part) {
    return new GroupValue(part.getKey(), AvroConversions.ratio(part.getValue()));
  }

  private static Breakdown.Tally fromAvro(io.plimsoll.schemas.events.Tally tally) {
    return new Breakdown.Tally(
        CheckMapping.fromAvro(tally.getLimits()),
        tally.getCount(),
        each(tally.getWorst(), ValueMapping::fromAvro));
  }
}
