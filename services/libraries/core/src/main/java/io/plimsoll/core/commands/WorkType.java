package io.plimsoll.core.commands;

/** What a worker is to do. */
public enum WorkType {
  READ,
  /** Describe the container, then read it. */
  VALIDATE,
  /** Have the datastore check the series, without reading a row. */
  VET,
  PROFILE,
  DISCOVER,
  /** Drop or stop the request with the same id. */
  CANCEL,
  /** Answer at once, and ask no datastore. */
  CANARY,
  /** Find out whether the datastore's account is a superuser. */
  ACCOUNT,
  /** Find the table that each of the names reads. */
  LOOK_UP,
  /** Find the commits in a table's log that follow a cursor. */
  COMMITS
}
