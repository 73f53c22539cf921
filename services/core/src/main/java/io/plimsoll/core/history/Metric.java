package io.plimsoll.core.history;

import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** A number that can be read from a container. */
public enum Metric implements Labelled {
  ROW_COUNT;

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
