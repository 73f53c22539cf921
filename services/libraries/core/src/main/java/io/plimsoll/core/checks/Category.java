package io.plimsoll.core.checks;

import io.plimsoll.core.input.Labelled;

/** The groups of checks that a scan can be limited to. */
public enum Category implements Labelled {
  /** Checks of a container as a whole: its size and its age. */
  METADATA,
  /** Checks that read its records. */
  DATA_INTEGRITY
}
