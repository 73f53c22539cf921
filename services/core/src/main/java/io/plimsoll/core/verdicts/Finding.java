package io.plimsoll.core.verdicts;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.ValueSource;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * How one check came out. The numbers are for showing: the comparison itself was exact.
 *
 * @param source where the observed value came from
 * @param value what the limits bound; a percentage is a fraction, and a move from zero has none
 * @param limits the limits that decided the outcome
 */
public record Finding(
    Outcome outcome,
    @Nullable BigDecimal observed,
    @Nullable ValueSource source,
    @Nullable BigDecimal baseline,
    @Nullable BigDecimal value,
    @Nullable Range limits,
    String message) {

  /** Of a value that could not be held against any limit. */
  public static Finding notAsserted(
      MeasuredValue measured, @Nullable Range limits, String message) {
    return new Finding(
        Outcome.NOT_ASSERTED, measured.value(), measured.source(), null, null, limits, message);
  }

  public @Nullable BigDecimal min() {
    return limits == null ? null : limits.min();
  }

  public @Nullable BigDecimal max() {
    return limits == null ? null : limits.max();
  }
}
