package io.plimsoll.core.history;

import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** A number that can be read from a container. */
public enum Metric implements Labelled {
  ROW_COUNT,
  /** The milliseconds from the container's last modification to the reading. Never negative. */
  STALENESS;

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
