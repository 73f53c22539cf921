package io.plimsoll.datastores.aggregates.segments;

import io.plimsoll.core.history.Segments;
import io.plimsoll.datastores.sql.TypeFamily;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;

/**
 * Chooses spans of time so short that each lies within one segment, in any of the zones at hand.
 */
final class TimeGranularity {
  private static final BigInteger HOUR = BigInteger.valueOf(3600);

  /** Since then every zone has been a whole number of minutes from UTC. */
  private static final Instant FIRST = Instant.parse("1973-01-01T00:00:00Z");

  /** By then every zone repeats itself from year to year. */
  private static final Instant LAST = Instant.parse("2100-01-01T00:00:00Z");

  private TimeGranularity() {}

  /**
   * The length of a granule.
   *
   * @param zone that of the column's values, if they have none
   */
  static Duration length(TypeFamily family, ZoneId zone, SegmentCalendar calendar) {
    boolean keepsItsDay =
        family == TypeFamily.LOCAL_TIME
            && zone.equals(calendar.zone())
            && calendar.interval() != Segments.Interval.HOURLY;
    if (family == TypeFamily.DATE || keepsItsDay) {
      return Duration.ofDays(1);
    }
    BigInteger seconds = dividing(calendar.zone());
    return Duration.ofSeconds(
        (family == TypeFamily.INSTANT ? seconds : seconds.gcd(dividing(zone))).longValue());
  }

  /** The most seconds that divide an hour and each of the zone's offsets. */
  private static BigInteger dividing(ZoneId zone) {
    BigInteger seconds = HOUR;
    Instant at = FIRST;
    while (at.isBefore(LAST)) {
      seconds = seconds.gcd(BigInteger.valueOf(zone.getRules().getOffset(at).getTotalSeconds()));
      ZoneOffsetTransition change = zone.getRules().nextTransition(at);
      at = change == null ? LAST : change.getInstant();
    }
    return seconds;
  }
}
