package io.plimsoll.runtime.settings;

import io.plimsoll.core.input.Labelled;

/** The services. One process runs any of them, or all. */
public enum RoleName implements Labelled {
  MEASURER,
  EVALUATOR,
  INFERENCE,
  CATALOG,
  NOTIFIER
}
