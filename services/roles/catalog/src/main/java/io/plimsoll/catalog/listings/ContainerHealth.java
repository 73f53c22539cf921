package io.plimsoll.catalog.listings;

import io.plimsoll.core.input.Labelled;

/** How a container stands, worst first. */
public enum ContainerHealth implements Labelled {
  INACCESSIBLE("Inaccessible"),
  FAILING("Failing"),
  ERRORING("Erroring"),
  WARNING("Warning"),
  NOT_ASSERTED("Not asserted"),
  HEALTHY("Healthy"),
  NO_CHECKS("No checks");

  private final String label;

  ContainerHealth(String label) {
    this.label = label;
  }

  @Override
  public String label() {
    return label;
  }
}
