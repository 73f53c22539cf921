package io.plimsoll.core.containers;

import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** How a datastore's containers are measured. */
public enum DatastoreKind implements Labelled {
  /** Queried through JDBC. */
  DATABASE,
  /** Files below a folder. */
  FILES,
  /** Never queried: its load events carry the counts. */
  PUSH;

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
