package io.plimsoll.core.checks;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Labelled;
import java.math.BigDecimal;
import java.util.Optional;

/** A fixed-value comparison: the check passes while {@code observed OPERATOR value} is true. */
public enum Operator implements Labelled {
  EQUAL("="),
  NOT_EQUAL("!="),
  GREATER(">"),
  AT_LEAST(">="),
  LESS("<"),
  AT_MOST("<=");

  private final String label;

  Operator(String label) {
    this.label = label;
  }

  public static Operator from(DocumentValue written) {
    return switch (written.text().strip()) {
      case "==" -> EQUAL;
      case "<>" -> NOT_EQUAL;
      default -> written.choice(Operator.class);
    };
  }

  /** The operator behind a range that {@code min} and {@code max} alone would misstate. */
  public static Optional<Operator> behind(Range range) {
    return switch (range.ends()) {
      case INCLUSIVE -> Optional.empty();
      case EXCLUSIVE -> Optional.of(range.min() == null ? LESS : GREATER);
      case OUTSIDE -> Optional.of(NOT_EQUAL);
    };
  }

  public Range range(BigDecimal value) {
    return switch (this) {
      case EQUAL -> new Range(value, value);
      case NOT_EQUAL -> new Range(value, value, Range.Ends.OUTSIDE);
      case GREATER -> new Range(value, null, Range.Ends.EXCLUSIVE);
      case AT_LEAST -> new Range(value, null);
      case LESS -> new Range(null, value, Range.Ends.EXCLUSIVE);
      case AT_MOST -> new Range(null, value);
    };
  }

  @Override
  public String label() {
    return label;
  }
}
