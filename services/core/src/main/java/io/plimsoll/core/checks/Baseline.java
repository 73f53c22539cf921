package io.plimsoll.core.checks;

import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.DayValue;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Moment;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.InvalidInputException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The earlier value that a check compares with. The day being judged is never part of it.
 *
 * @param days how far back it reaches; every day within that reach must hold data
 */
public record Baseline(Kind kind, int days, Calendar calendar, DayValue dayValue) {
  /** A hundred years: longer than any history that is kept. */
  public static final int MAX_DAYS = 36_500;

  /** How the days within reach become one number. */
  public enum Kind {
    /** The earliest of them. */
    DAYS_AGO,
    /** Their mean. */
    MEAN_OF_DAYS
  }

  /** The baseline's value, or the days whose absence leaves it without one, latest first. */
  public record Lookup(@Nullable Ratio value, List<LocalDate> missing) {}

  public Baseline {
    if (days < 1 || days > MAX_DAYS) {
      throw new InvalidInputException("days", "must be from 1 to " + MAX_DAYS);
    }
  }

  public Lookup find(Series series, Moment moment, History history) {
    Day today = moment.day(calendar);
    List<Ratio> values = new ArrayList<>();
    List<LocalDate> missing = new ArrayList<>();
    for (int back = 1; back <= days; back++) {
      Day day = today.minusDays(back);
      history
          .window(series, day)
          .ifPresentOrElse(
              window -> values.add(dayValue.of(window)), () -> missing.add(day.date()));
    }
    if (!missing.isEmpty()) {
      return new Lookup(null, missing);
    }
    Ratio value =
        switch (kind) {
          case DAYS_AGO -> values.get(days - 1);
          case MEAN_OF_DAYS ->
              values.stream().reduce(Ratio.ZERO, Ratio::plus).dividedBy(Ratio.of(days));
        };
    return new Lookup(value, List.of());
  }
}
