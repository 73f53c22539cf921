package io.plimsoll.core.history;

import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** The two ways in which every reading is filed. */
public enum Calendar implements Labelled {
  /** The UTC day on which it was taken. */
  UTC_DAY,
  /** The day that its data is about. */
  BUSINESS_DATE;

  private final String label = name().toLowerCase(Locale.ROOT);

  @Override
  public String label() {
    return label;
  }
}
