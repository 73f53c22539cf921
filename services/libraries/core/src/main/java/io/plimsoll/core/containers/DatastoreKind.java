package io.plimsoll.core.containers;

import io.plimsoll.core.input.Labelled;

/** How a datastore's containers are measured. */
public enum DatastoreKind implements Labelled {
  /** Queried through JDBC. */
  DATABASE,
  /** Files below a folder. */
  FILES,
  /** Never queried: its load events carry the counts. */
  PUSH
}
