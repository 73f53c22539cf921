package io.plimsoll.core.checks;

import io.plimsoll.core.history.Ratio;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The number that limits bound.
 *
 * @param value null for a percentage move away from zero, which is unbounded
 * @param direction the sign of the value, or of the unbounded move
 */
public record ComparedValue(@Nullable Ratio value, int direction) {
  static ComparedValue exactly(Ratio value) {
    return new ComparedValue(value, value.signum());
  }

  int compareWith(BigDecimal limit) {
    return value == null ? direction : value.compareWith(limit);
  }
}
