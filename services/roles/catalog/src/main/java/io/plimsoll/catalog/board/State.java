package io.plimsoll.catalog.board;

import io.plimsoll.core.input.Labelled;

/** How a container stands, worst first. */
public enum State implements Labelled {
  INACCESSIBLE("Inaccessible"),
  FAILING("Failing"),
  ERRORING("Erroring"),
  WARNING("Warning"),
  NOT_ASSERTED("Not asserted"),
  HEALTHY("Healthy"),
  NO_CHECKS("No checks");

  private final String label;

  State(String label) {
    this.label = label;
  }

  @Override
  public String label() {
    return label;
  }
}
