package io.plimsoll.core.containers;

import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** How a container's rows are counted. */
public enum CountSource implements Labelled {
  EXACT,
  /** From the database's statistics, without reading the table. */
  ESTIMATE,
  /** From each load's {@code total_rows}, without asking the datastore. */
  REPORTED;

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
