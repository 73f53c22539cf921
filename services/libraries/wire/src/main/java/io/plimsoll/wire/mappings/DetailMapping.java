package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;
import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.columns.Detail;
import io.plimsoll.schemas.events.PastValue;
import io.plimsoll.schemas.events.Trend;
import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One of the things that a check found wrong. An infinite limit is written as none. */
public final class DetailMapping {
  private DetailMapping() {}

  public static io.plimsoll.schemas.events.Detail toAvro(Detail detail) {
    return new io.plimsoll.schemas.events.Detail(
        detail.measure(),
        detail.column(),
        detail.value(),
        detail.day(),
        detail.severe(),
        detail.clause(),
        detail.sql(),
        ifPresent(detail.trend(), DetailMapping::toAvro));
  }

  private static Trend toAvro(Detail.Trend trend) {
    return new Trend(
        trend.isShare(),
        trend.observed(),
        trend.usual(),
        trend.lowerLimit(),
        trend.upperLimit(),
        each(trend.past().entrySet(), it -> new PastValue(it.getKey(), it.getValue())));
  }

  public static Detail fromAvro(io.plimsoll.schemas.events.Detail detail) {
    return new Detail(
        detail.getMeasure(),
        detail.getColumn(),
        detail.getValue(),
        detail.getDay(),
        detail.getSevere(),
        detail.getClause(),
        detail.getSql(),
        ifPresent(detail.getTrend(), DetailMapping::fromAvro));
  }

  private static Detail.Trend fromAvro(Trend trend) {
    NavigableMap<LocalDate, Double> past = new TreeMap<>();
    trend.getPast().forEach(it -> past.put(it.getDay(), it.getValue()));
    return new Detail.Trend(
        trend.getShare(),
        trend.getObserved(),
        trend.getUsual(),
        requireNonNullElse(trend.getMin(), Double.NEGATIVE_INFINITY),
        requireNonNullElse(trend.getMax(), Double.POSITIVE_INFINITY),
        past);
  }
}
