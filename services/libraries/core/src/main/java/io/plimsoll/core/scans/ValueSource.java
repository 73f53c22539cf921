package io.plimsoll.core.scans;

import io.plimsoll.core.input.Labelled;

/** Where a value came from. */
public enum ValueSource implements Labelled {
  /** A query. */
  EXACT,
  /** The database's statistics. */
  ESTIMATE,
  /** The load event's total. */
  REPORTED,
  /** A history file. */
  IMPORTED,
  /** A backfill, from the times of the rows that were still there. */
  REBUILT,
  /** The greatest value of the container's freshness column. */
  FRESHNESS_COLUMN,
  /** The newest modification time of the container's files. */
  FILE_TIME,
  /** The time of the container's last load event. */
  LOAD_EVENT
}
