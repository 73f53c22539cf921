package io.plimsoll.core.verdicts;

import static java.util.Objects.requireNonNull;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Ratio;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** Writes numbers for people: grouped in thousands, and with no more decimals than are needed. */
enum Figures {
  PLAIN(1, ""),
  PERCENT(100, "%");

  private static final int DECIMALS = 2;
  private static final int MAX_DECIMALS = 100;

  private final int factor;
  private final String unit;

  Figures(int factor, String unit) {
    this.factor = factor;
    this.unit = unit;
  }

  String of(Ratio value) {
    return written(scaled(value).rounded(DECIMALS, RoundingMode.HALF_UP));
  }

  /**
   * Adds decimals until the figure stands where the value does: outside the limits or inside, zero
   * or not.
   */
  String judged(Ratio value, Range limits) {
    BigDecimal shown = BigDecimal.ZERO;
    for (int decimals = DECIMALS; decimals <= MAX_DECIMALS; decimals++) {
      shown = scaled(value).rounded(decimals, RoundingMode.HALF_UP);
      Ratio asRead = Ratio.of(shown).dividedBy(Ratio.of(factor));
      if (limits.accepts(asRead) == limits.accepts(value) && shown.signum() == value.signum()) {
        break;
      }
    }
    return written(shown);
  }

  String range(Range limits) {
    BigDecimal min = limits.min();
    BigDecimal max = limits.max();
    if (min == null) {
      return "at most " + limit(requireNonNull(max));
    }
    if (max == null) {
      return "at least " + limit(min);
    }
    return min.compareTo(max) == 0 ? "exactly " + limit(min) : limit(min) + " to " + limit(max);
  }

  private String limit(BigDecimal limit) {
    return written(scaled(Ratio.of(limit)).toDecimal());
  }

  private Ratio scaled(Ratio value) {
    return value.times(Ratio.of(factor));
  }

  private String written(BigDecimal number) {
    return String.format(Locale.ROOT, "%,." + number.scale() + "f", number) + unit;
  }
}
