package io.plimsoll.measurer.datastores.aggregates;

import static java.time.ZoneOffset.UTC;

import java.time.Instant;
import java.time.LocalDateTime;

/** The parts of a measuring statement that differ from engine to engine. */
public interface Syntax {
  /** A column of any text type, as plain text that can be matched. */
  String text(String column);

  /** Whether all of the text matches a pattern, which holds no quote or backslash. */
  String matches(String text, String pattern);

  /** Reads text as a time. For a day that does not exist it may be NULL, or fail the statement. */
  String parse(String text, String type);

  /** Whole milliseconds since 1970. A time without a zone is counted as if it were in UTC. */
  String epochMillis(String time);

  /** The type in which to average any numbers. */
  String widestNumber();

  /** Whether several narrow questions can be cheaper than one pass over the rows. */
  boolean hasIndexes();

  /** How many columns one statement may profile. */
  int profiledAtOnce();

  /** A time without a zone, to compare with what {@link #parse} or a column gives. */
  default String localTime(LocalDateTime time) {
    return "TIMESTAMP '" + IsoText.literal(time) + "'";
  }

  default String instant(Instant time) {
    return "TIMESTAMP WITH TIME ZONE '"
        + IsoText.literal(LocalDateTime.ofInstant(time, UTC))
        + "+00:00'";
  }

  /** NULL as a time of one of the standard's types. */
  default String noTime(String type) {
    return "CAST(NULL AS " + type + ")";
  }

  /** Whether a time is on the calendar, as infinity is not. */
  default String isFinite(String time) {
    return "isfinite(" + time + ")";
  }

  /** Only NaN and the infinities differ from themselves by something other than zero. */
  default String isFiniteNumber(String number) {
    return "%1$s - %1$s = 0".formatted(number);
  }

  /** The clause that caps a query's rows. */
  default String limit(long rows) {
    return "LIMIT " + rows;
  }

  /** A clause that has a subquery's values worked out once, however often they are used. */
  default String fence() {
    return "OFFSET 0";
  }
}
