package io.plimsoll.core.rules;

import io.plimsoll.core.input.Labelled;

/** The comparisons, by the names that people write. */
public enum RuleComparison implements Labelled {
  ABSOLUTE_VALUE("Absolute Value"),
  ABSOLUTE_CHANGE("Absolute Change"),
  PERCENTAGE_CHANGE("Percentage Change");

  private final String label;

  RuleComparison(String label) {
    this.label = label;
  }

  @Override
  public String label() {
    return label;
  }
}
