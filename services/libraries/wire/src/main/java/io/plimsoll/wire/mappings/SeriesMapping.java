package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;

import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Segments;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.scans.SeriesRequest;
import java.time.Duration;
import java.time.ZoneId;

/** Series, and the questions that workers are asked about them. */
public final class SeriesMapping {
  private SeriesMapping() {}

  public static io.plimsoll.schemas.events.Series toAvro(Series series) {
    return new io.plimsoll.schemas.events.Series(
        series.metric().label(),
        series.fields(),
        series.filter(),
        series.arguments(),
        series.groupBy(),
        ifPresent(series.segments(), SeriesMapping::toAvro));
  }

  public static io.plimsoll.wire.avro.SeriesRequestMessage toAvro(SeriesRequest seriesRequest) {
    return new io.plimsoll.wire.avro.SeriesRequestMessage(
        toAvro(seriesRequest.series()),
        each(seriesRequest.limits(), CheckMapping::toAvro),
        seriesRequest.keepsGroups());
  }

  private static io.plimsoll.schemas.events.Segments toAvro(Segments segments) {
    return new io.plimsoll.schemas.events.Segments(
        segments.interval().label(),
        ifPresent(segments.timeZone(), ZoneId::getId),
        ifPresent(segments.lookback(), Duration::toMillis),
        segments.reportMissing(),
        segments.skipOpen());
  }

  public static Series fromAvro(io.plimsoll.schemas.events.Series series) {
    return new Series(
        Labelled.parse("metric", series.getMetric(), Metric.class),
        series.getFields(),
        series.getFilter(),
        series.getArguments(),
        series.getGroupBy(),
        ifPresent(series.getSegments(), SeriesMapping::fromAvro));
  }

  public static SeriesRequest fromAvro(io.plimsoll.wire.avro.SeriesRequestMessage seriesRequest) {
    return new SeriesRequest(
        fromAvro(seriesRequest.getSeries()),
        each(seriesRequest.getLimits(), CheckMapping::fromAvro),
        seriesRequest.getKeepsGroups());
  }

  private static Segments fromAvro(io.plimsoll.schemas.events.Segments segments) {
    return new Segments(
        Labelled.parse("interval", segments.getInterval(), Segments.Interval.class),
        ifPresent(segments.getTimeZone(), zone -> Times.parseZone("time_zone", zone)),
        ifPresent(segments.getLookbackMs(), Duration::ofMillis),
        segments.getReportMissing(),
        segments.getSkipOpen());
  }
}
