package io.plimsoll.core.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.core.input.Labelled;
import java.util.Map;
import java.util.stream.Stream;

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

  /** A forecast asks this of every reading in history. */
  private static final Map<String, Trigger> BY_LABEL =
      Stream.of(values()).collect(toMap(Trigger::label, it -> it));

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
    return requireNonNull(BY_LABEL.get(identity.substring(0, identity.indexOf(':'))));
  }

  /** Whether an identity is that of a scan with this trigger. */
  public boolean caused(String identity) {
    return identity.startsWith(label() + ":");
  }
}
