package io.plimsoll.measurer.messages;

import static io.plimsoll.wire.mappings.AvroConversions.each;
import static io.plimsoll.wire.mappings.AvroConversions.ifPresent;

import io.plimsoll.core.timeline.Timeline;
import io.plimsoll.measurer.avro.DayNumber;
import io.plimsoll.measurer.avro.HourRows;
import io.plimsoll.measurer.avro.TimelineMessage;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Timelines, and numbers by day, in Avro. */
public final class TimelineMapping {
  private TimelineMapping() {}

  static TimelineMessage toAvro(Timeline it) {
    return new TimelineMessage(
        it.total(),
        it.timeColumn(),
        it.whyNoColumn(),
        toAvro(it.days()),
        it.older(),
        each(it.hours().entrySet(), hour -> new HourRows(hour.getKey(), hour.getValue())),
        it.newest(),
        it.loadColumn(),
        each(
            it.loadedAt().entrySet(),
            day ->
                new DayNumber(
                    day.getKey(),
                    Duration.between(day.getKey().atStartOfDay(), day.getValue()).toSeconds())),
        it.sql(),
        ifPresent(it.profiled(), ProfileMapping::toAvro));
  }

  static Timeline fromAvro(TimelineMessage it) {
    NavigableMap<LocalDateTime, Long> hours = new TreeMap<>();
    it.getHours().forEach(hour -> hours.put(hour.getHour(), hour.getRows()));
    NavigableMap<LocalDate, LocalDateTime> loadedAt = new TreeMap<>();
    it.getLoadedAt()
        .forEach(
            day ->
                loadedAt.put(
                    day.getDay(), day.getDay().atStartOfDay().plusSeconds(day.getNumber())));
    return new Timeline(
        it.getTotal(),
        it.getTimeColumn(),
        it.getWhyNoColumn(),
        fromAvro(it.getDays()),
        it.getOlder(),
        hours,
        it.getNewest(),
        it.getLoadColumn(),
        loadedAt,
        it.getSql(),
        ifPresent(it.getProfiled(), ProfileMapping::fromAvro));
  }

  public static List<DayNumber> toAvro(Map<LocalDate, Long> days) {
    return each(days.entrySet(), day -> new DayNumber(day.getKey(), day.getValue()));
  }

  public static NavigableMap<LocalDate, Long> fromAvro(List<DayNumber> days) {
    NavigableMap<LocalDate, Long> byDay = new TreeMap<>();
    days.forEach(day -> byDay.put(day.getDay(), day.getNumber()));
    return byDay;
  }
}
