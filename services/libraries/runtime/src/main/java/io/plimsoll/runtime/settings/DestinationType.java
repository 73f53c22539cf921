package io.plimsoll.runtime.settings;

import io.plimsoll.core.input.Labelled;

/** The kinds of place to which the notifier can send. */
public enum DestinationType implements Labelled {
  WEBHOOK,
  SLACK,
  TEAMS,
  EMAIL
}
