package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.Scalars.as;
import static io.plimsoll.wire.mappings.Scalars.decimal;
import static io.plimsoll.wire.mappings.Scalars.each;

import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.Trigger;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.schemas.events.DailySummary;
import io.plimsoll.schemas.events.GapKind;

/** Scans, what was measured for them, and the days into which that is folded. */
public final class MeasurementMapping {
  private MeasurementMapping() {}

  public static io.plimsoll.schemas.events.Measurement toAvro(Measurement measurement) {
    Reading reading = measurement.reading();
    return new io.plimsoll.schemas.events.Measurement(
        toAvro(measurement.scan()),
        reading.takenAt(),
        measurement.businessDate(),
        each(reading.values(), MeasurementMapping::toAvro),
        each(reading.gaps(), MeasurementMapping::toAvro),
        reading.error(),
        measurement.recorded(),
        measurement.rowsWritten(),
        measurement.monitorRevision().number(),
        each(measurement.checks(), CheckMapping::toAvro));
  }

  public static DailySummary toAvro(DaySummary summary) {
    return new DailySummary(
        summary.container().datastore(),
        summary.container().name(),
        CheckMapping.toAvro(summary.series()),
        as(io.plimsoll.schemas.events.Calendar.class, summary.day().calendar()),
        summary.day().date(),
        summary.sum().toPlainString(),
        summary.count(),
        summary.last().toPlainString(),
        summary.lastAt());
  }

  public static io.plimsoll.schemas.events.Scan toAvro(Scan scan) {
    return new io.plimsoll.schemas.events.Scan(
        scan.container().datastore(),
        scan.container().name(),
        as(io.plimsoll.schemas.events.Trigger.class, scan.trigger()),
        scan.id(),
        scan.attempt(),
        scan.operationId());
  }

  public static io.plimsoll.schemas.events.MeasuredValue toAvro(MeasuredValue value) {
    return new io.plimsoll.schemas.events.MeasuredValue(
        CheckMapping.toAvro(value.series()),
        value.value().toPlainString(),
        as(io.plimsoll.schemas.events.ValueSource.class, value.source()),
        value.leftOut());
  }

  public static io.plimsoll.schemas.events.Gap toAvro(Gap gap) {
    return new io.plimsoll.schemas.events.Gap(
        CheckMapping.toAvro(gap.series()), as(GapKind.class, gap.kind()), gap.reason());
  }

  public static Measurement fromAvro(io.plimsoll.schemas.events.Measurement measurement) {
    return new Measurement(
        fromAvro(measurement.getScan()),
        measurement.getBusinessDate(),
        new Reading(
            measurement.getMeasuredAt(),
            each(measurement.getValues(), MeasurementMapping::fromAvro),
            each(measurement.getGaps(), MeasurementMapping::fromAvro),
            measurement.getError()),
        measurement.getRecorded(),
        measurement.getRowsWritten(),
        new Revision(measurement.getMonitorRevision()),
        each(measurement.getChecks(), CheckMapping::fromAvro));
  }

  public static DaySummary fromAvro(DailySummary summary) {
    return new DaySummary(
        new ContainerName(summary.getDatastore(), summary.getContainer()),
        CheckMapping.fromAvro(summary.getSeries()),
        new Day(as(Calendar.class, summary.getCalendar()), summary.getDay()),
        decimal(summary.getSum()),
        summary.getCount(),
        decimal(summary.getLast()),
        summary.getLastAt());
  }

  public static Scan fromAvro(io.plimsoll.schemas.events.Scan scan) {
    return new Scan(
        new ContainerName(scan.getDatastore(), scan.getContainer()),
        as(Trigger.class, scan.getTrigger()),
        scan.getId(),
        scan.getAttempt(),
        scan.getOperationId());
  }

  public static MeasuredValue fromAvro(io.plimsoll.schemas.events.MeasuredValue value) {
    return new MeasuredValue(
        CheckMapping.fromAvro(value.getSeries()),
        Numbers.parse("value", value.getValue()),
        as(ValueSource.class, value.getSource()),
        value.getLeftOut());
  }

  public static Gap fromAvro(io.plimsoll.schemas.events.Gap gap) {
    return new Gap(
        CheckMapping.fromAvro(gap.getSeries()), as(Gap.Kind.class, gap.getKind()), gap.getReason());
  }
}
