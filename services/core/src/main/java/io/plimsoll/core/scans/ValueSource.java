package io.plimsoll.core.scans;

import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** Where a value came from. */
public enum ValueSource implements Labelled {
  /** A query. */
  EXACT,
  /** The load event. */
  REPORTED,
  /** A history file. */
  IMPORTED;

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
