package io.plimsoll.datastores.sql;

/** What can be done with a column's values. */
public enum TypeFamily {
  NUMBER,
  DATE,
  /** A date and a time of day, without a zone. */
  LOCAL_TIME,
  INSTANT,
  TEXT,
  /** Values that can be told apart, and no more. */
  COMPARABLE,
  OPAQUE
}
