package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.as;
import static io.plimsoll.wire.mappings.AvroConversions.decimal;
import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;

import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.DateRange;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.scans.DaySummary;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.schemas.events.DailySummary;

/** Scans, what was measured for them, and the days into which that is folded. */
public final class MeasurementMapping {
  private MeasurementMapping() {}

  public static io.plimsoll.schemas.events.Measurement toAvro(Measurement measurement) {
    Reading reading = measurement.reading();
    return new io.plimsoll.schemas.events.Measurement(
        toAvro(measurement.scan()),
        reading.takenAt(),
        measurement.businessDate(),
        each(reading.values(), ValueMapping::toAvro),
        each(reading.gaps(), ValueMapping::toAvro),
        reading.error(),
        measurement.recorded(),
        measurement.rowsWritten(),
        measurement.monitorRevision().number(),
        each(measurement.checks(), CheckMapping::toAvro),
        measurement.businessCalendar().zone().getId(),
        each(measurement.businessCalendar().quiet(), MeasurementMapping::toAvro));
  }

  public static io.plimsoll.schemas.events.Span toAvro(DateRange span) {
    return new io.plimsoll.schemas.events.Span(span.from(), span.to());
  }

  public static DailySummary toAvro(DaySummary summary) {
    return new DailySummary(
        summary.container().datastore(),
        summary.container().name(),
        SeriesMapping.toAvro(summary.series()),
        as(io.plimsoll.schemas.events.Calendar.class, summary.day().calendar()),
        summary.day().date(),
        summary.sum().toPlainString(),
        summary.count(),
        summary.last().toPlainString(),
        summary.lastAt(),
        ifPresent(summary.source(), it -> as(io.plimsoll.schemas.events.ValueSource.class, it)));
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

  public static Measurement fromAvro(io.plimsoll.schemas.events.Measurement measurement) {
    return new Measurement(
        fromAvro(measurement.getScan()),
        measurement.getBusinessDate(),
        new Reading(
            measurement.getMeasuredAt(),
            each(measurement.getValues(), ValueMapping::fromAvro),
            each(measurement.getGaps(), ValueMapping::fromAvro),
            measurement.getError()),
        measurement.getRecorded(),
        measurement.getRowsWritten(),
        new Revision(measurement.getMonitorRevision()),
        each(measurement.getChecks(), CheckMapping::fromAvro),
        new BusinessCalendar(
            Times.parseZone("time_zone", measurement.getTimeZone()),
            each(measurement.getQuiet(), MeasurementMapping::fromAvro)));
  }

  public static DateRange fromAvro(io.plimsoll.schemas.events.Span span) {
    return new DateRange(span.getFirst(), span.getLast());
  }

  public static DaySummary fromAvro(DailySummary summary) {
    return new DaySummary(
        new ContainerName(summary.getDatastore(), summary.getContainer()),
        SeriesMapping.fromAvro(summary.getSeries()),
        new Day(as(Calendar.class, summary.getCalendar()), summary.getDay()),
        decimal(summary.getSum()),
        summary.getCount(),
        decimal(summary.getLast()),
        summary.getLastAt(),
        ifPresent(summary.getSource(), it -> as(ValueSource.class, it)));
  }

  public static Scan fromAvro(io.plimsoll.schemas.events.Scan scan) {
    return new Scan(
        new ContainerName(scan.getDatastore(), scan.getContainer()),
        as(Trigger.class, scan.getTrigger()),
        scan.getId(),
        scan.getAttempt(),
        scan.getOperationId());
  }
}
