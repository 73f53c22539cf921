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
  /** The time by which a load was expected. */
  DEADLINE,
  /** The hourly cycle. */
  CYCLE,
  PROFILE,
  IMPORT,
  /** Someone has said that the newest readings are a new level. */
  REBASELINE;

  /** Whether it gets a verdict. The others only add to history. */
  public boolean judges() {
    return this == LOAD || this == SCAN || this == SCHEDULE || this == DEADLINE;
  }

  /** Whether its readings are of past days, and so have no time of day. */
  public boolean bringsHistory() {
    return this == IMPORT;
  }

  /** The trigger of the scan that has this {@link Scan#identity}. */
  public static Trigger of(String identity) {
    return valueOf(identity.substring(0, identity.indexOf(':')).toUpperCase(Locale.ROOT));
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
