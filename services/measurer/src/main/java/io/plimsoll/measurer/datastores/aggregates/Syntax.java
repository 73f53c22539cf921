package io.plimsoll.measurer.datastores.aggregates;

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
}
