package io.plimsoll.core.scans;

import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** What caused a reading. */
public enum Trigger implements Labelled {
  LOAD,
  SCAN,
  IMPORT;

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
