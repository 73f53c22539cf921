package io.plimsoll.core.rules;

import io.plimsoll.core.checks.Category;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Labelled;
import java.math.BigDecimal;

/** The rules, by their names in the API. */
public enum RuleType implements Labelled {
  VOLUMETRIC("volumetric"),
  FRESHNESS("freshness");

  private final String label;

  RuleType(String label) {
    this.label = label;
  }

  /**
   * Reads a check's {@code rule}, with the {@code properties}, {@code fields}, {@code filter} and
   * {@code coverage} that it takes.
   */
  public static Rule parse(Fields check) {
    return switch (check.required("rule").choice(RuleType.class)) {
      case VOLUMETRIC -> VolumetricRule.from(wholeContainer(check).required("properties").fields());
      case FRESHNESS -> FreshnessRule.from(wholeContainer(check).required("properties").fields());
    };
  }

  public Category category() {
    return switch (this) {
      case VOLUMETRIC, FRESHNESS -> Category.METADATA;
    };
  }

  /** Refuses what selects rows or columns, for a rule that reads the container as a whole. */
  private static Fields wholeContainer(Fields check) {
    String reason = ": this rule reads the container as a whole, not its rows";
    if (check.optional("filter").filter(filter -> !filter.text().isBlank()).isPresent()) {
      throw check.invalid("filter", "must be empty" + reason);
    }
    if (check
        .optional("coverage")
        .filter(it -> it.decimal().compareTo(BigDecimal.ONE) != 0)
        .isPresent()) {
      throw check.invalid("coverage", "must be 1" + reason);
    }
    if (!check.list("fields").isEmpty()) {
      throw check.invalid("fields", "must be empty" + reason);
    }
    return check;
  }

  @Override
  public String label() {
    return label;
  }
}
