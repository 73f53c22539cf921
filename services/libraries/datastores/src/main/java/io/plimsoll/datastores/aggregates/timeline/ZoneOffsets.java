package io.plimsoll.datastores.aggregates.timeline;

import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A zone's offsets from 1970 on, spelled out as SQL: engines disagree on zones, or know none. */
final class ZoneOffsets {
  private static final int QUARTER_HOUR = 15;

  /** In minutes, by the minute since 1970 from which each holds. */
  private final NavigableMap<Long, Long> offsets = new TreeMap<>();

  private final long granuleMinutes;

  ZoneOffsets(ZoneId zone, Instant until) {
    Instant at = Instant.EPOCH;
    long dividing = 60;
    while (at.isBefore(until)) {
      long minutes = minutes(zone.getRules().getOffset(at));
      offsets.put(at.getEpochSecond() / 60, minutes);
      dividing = BigInteger.valueOf(dividing).gcd(BigInteger.valueOf(minutes)).longValue();
      ZoneOffsetTransition change = zone.getRules().nextTransition(at);
      at = change == null ? until : change.getInstant();
    }
    granuleMinutes = dividing;
  }

  /** The length of a span of time that never crosses an hour of the wall clock. */
  long granuleMillis() {
    return granuleMinutes * 60_000;
  }

  /** The offset in minutes during a granule, which is given by its number since 1970. */
  String minutesAt(String granule) {
    String first = offsets.firstEntry().getValue().toString();
    if (offsets.size() == 1) {
      return "(" + first + ")";
    }
    StringBuilder sql = new StringBuilder("CASE");
    offsets
        .tailMap(0L, false)
        .descendingMap()
        .forEach(
            (from, minutes) ->
                sql.append(
                    " WHEN %s >= %s THEN %s".formatted(granule, from / granuleMinutes, minutes)));
    return sql + " ELSE " + first + " END";
  }

  /** Since 1979 no zone has needed the rounding. */
  private static long minutes(ZoneOffset offset) {
    return Math.round(offset.getTotalSeconds() / 60.0 / QUARTER_HOUR) * QUARTER_HOUR;
  }
}
