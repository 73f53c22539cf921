package io.plimsoll.core.verdicts;

import java.math.BigDecimal;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** How a backtested check would have come out on one day. */
public record DayResult(
    LocalDate date,
    String outcome,
    @Nullable BigDecimal observed,
    @Nullable BigDecimal baseline,
    @Nullable BigDecimal value,
    @Nullable BigDecimal min,
    @Nullable BigDecimal max,
    String message) {
  public static DayResult of(Backtest.Entry entry) {
    return of(entry.date(), entry.finding());
  }

  public static DayResult of(LocalDate date, Finding finding) {
    return new DayResult(
        date,
        finding.outcome().label(),
        finding.observed(),
        finding.baseline(),
        finding.value(),
        finding.min(),
        finding.max(),
        finding.message());
  }
}
