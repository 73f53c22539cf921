package io.plimsoll.core.learning.adaptive;

import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.daily.DayLimits;
import io.plimsoll.core.learning.intraday.ExpectedStep;
import io.plimsoll.core.learning.intraday.IntradayForecast;
import io.plimsoll.core.learning.math.Weekdays;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Says in a clause what was expected and why. */
final class ForecastExplanations {
  /** A forecast is not worth more digits. */
  private static final MathContext ABOUT = new MathContext(3);

  private static final List<String> WEEKDAYS =
      Stream.of(DayOfWeek.values())
          .map(day -> day.getDisplayName(TextStyle.FULL, Locale.ENGLISH))
          .toList();

  private ForecastExplanations() {}

  static String ofDay(MetricKind kind, LocalDate day, DayLimits limits) {
    String when =
        switch (limits.basis()) {
          case EVERY_DAY -> limits.growthPattern().carriesOver() ? " a day" : "";
          case WEEKDAY, CLOSED_DAY -> " on " + WEEKDAYS.get(Weekdays.position(day)) + "s";
          case DAY_OF_MONTH, BETWEEN_LOADS -> " on this day of the month";
          case MONTH_END -> " at a month's end";
          case NEW_LEVEL ->
              (limits.growthPattern().carriesOver() ? " a day" : "") + " at its new level";
        };
    String amount = about(kind, limits.amount());
    boolean closed = limits.basis().expectsNothing();
    String what =
        switch (limits.growthPattern()) {
          case GROWS -> closed ? "it seldom grows" + when : "it grows by " + amount + when;
          case ROLLS -> "it stays near its last total, moving by " + amount + when;
          case REPLACED -> closed ? "it is usually 0" + when : "it is " + amount + when;
        };
    return what
        + (limits.daysCovered() > 1
            ? ", with " + limits.daysCovered() + " days to account for"
            : "")
        + repair(!limits.repairs().isEmpty());
  }

  static String ofStep(MetricKind kind, ExpectedStep step) {
    IntradayForecast intraday = step.intraday();
    String amount = about(kind, step.amount());
    return intraday.grows()
        ? "at this time of day it grows by "
            + amount
            + " from the last reading"
            + repair(!step.repairs().isEmpty())
        : "at this time of day it is " + amount;
  }

  private static String repair(boolean repairable) {
    return repairable ? ", and an earlier fault may be put right" : "";
  }

  private static String about(MetricKind kind, double amount) {
    double finite = Double.isNaN(amount) ? 0 : MetricKind.NUMBER.nearest(amount);
    BigDecimal figure =
        BigDecimal.valueOf(kind.isCount() ? Math.rint(finite) : finite)
            .movePointRight(kind == MetricKind.SHARE ? 2 : 0)
            .round(ABOUT)
            .stripTrailingZeros();
    return "about " + Numbers.grouped(figure) + (kind == MetricKind.SHARE ? "%" : "");
  }
}
