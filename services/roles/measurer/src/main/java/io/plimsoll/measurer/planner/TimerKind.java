package io.plimsoll.measurer.planner;

import io.plimsoll.core.history.Trigger;
import java.util.stream.Stream;

/** What a container's timer is for. */
enum TimerKind {
  SCHEDULE("SCHEDULE", Trigger.SCHEDULE),
  CYCLE("CYCLE", Trigger.CYCLE),
  DEADLINE("DEADLINE", Trigger.DEADLINE),
  /** Tries an Inaccessible container again. */
  RETRY("SCAN", Trigger.SCAN),
  /** Reads a container whose rows the rule {@code auto} expects. */
  AUTO("AUTO", Trigger.SCHEDULE);

  private final String key;
  private final Trigger trigger;

  TimerKind(String key, Trigger trigger) {
    this.key = key;
    this.trigger = trigger;
  }

  static TimerKind ofKey(String key) {
    return Stream.of(values()).filter(it -> it.key.equals(key)).findFirst().orElseThrow();
  }

  /** Its part of a store's keys. */
  String key() {
    return key;
  }

  /** That of the scans that it starts. */
  Trigger trigger() {
    return trigger;
  }
}
