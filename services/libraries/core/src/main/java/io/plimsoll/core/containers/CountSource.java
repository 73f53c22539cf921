package io.plimsoll.core.containers;

import io.plimsoll.core.input.Labelled;

/** How a container's rows are counted. */
public enum CountSource implements Labelled {
  EXACT,
  /** From the database's statistics, without reading the table. */
  ESTIMATE,
  /** From each load's {@code total_rows}, without asking the datastore. */
  REPORTED
}
