package io.plimsoll.core.rules;

import io.plimsoll.core.checks.Comparison;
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

  /** What it is in the general form, given one baseline or none. */
  Comparison general() {
    return switch (this) {
      case ABSOLUTE_VALUE -> Comparison.VALUE;
      case ABSOLUTE_CHANGE -> Comparison.DIFFERENCE;
      case PERCENTAGE_CHANGE -> Comparison.PERCENTAGE;
    };
  }

  @Override
  public String label() {
    return label;
  }
}
