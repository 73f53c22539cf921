package io.plimsoll.core.history;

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
  REBASELINE,
  /** Past totals are rebuilt from a time column. */
  BACKFILL;

  private static final Trigger[] ALL = values();

  private final String label = name().toLowerCase(Locale.ROOT);
  private final String identityPrefix = label + ":";

  /** Whether it gets a verdict. The others only add to history. */
  public boolean judges() {
    return this == LOAD || this == SCAN || this == SCHEDULE || this == DEADLINE;
  }

  /** Whether its readings are of past days, and so have no time of day. */
  public boolean bringsHistory() {
    return this == IMPORT || this == BACKFILL;
  }

  /** The trigger of the scan that has this identity. */
  public static Trigger of(String identity) {
    for (Trigger trigger : ALL) {
      if (trigger.caused(identity)) {
        return trigger;
      }
    }
    throw new IllegalArgumentException("No scan has the identity " + identity);
  }

  /** Whether an identity is that of a scan with this trigger. */
  public boolean caused(String identity) {
    return identity.startsWith(identityPrefix);
  }

  @Override
  public String label() {
    return label;
  }
}
