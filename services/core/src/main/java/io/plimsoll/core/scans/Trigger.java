package io.plimsoll.core.scans;

import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** What caused a reading. */
public enum Trigger implements Labelled {
  LOAD,
  /** Someone's request. */
  SCAN,
  /** The container's cron schedule. */
  SCHEDULE,
  /** The hourly cycle. */
  CYCLE,
  PROFILE,
  IMPORT;

  /** Whether it gets a verdict. The others only add to history. */
  public boolean judges() {
    return this == LOAD || this == SCAN || this == SCHEDULE;
  }

  /** Whether a {@link Scan#identity} is that of a scan with this trigger. */
  public boolean caused(String identity) {
    return identity.startsWith(label() + ":");
  }

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
