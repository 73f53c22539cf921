package io.plimsoll.core.adaptive;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** The departures that people have called false alarms, which pass from then on. */
record Pardons(List<Pardon> granted) {
  static final Pardons NONE = new Pardons(List.of());

  private static final int KEPT = 6;

  /** Longer than a quarter, so that a quarterly event renews its own pardon. */
  private static final int VALID_DAYS = 100;

  /** The like of a departure may be somewhat larger. */
  private static final double LIKE = 1.25;

  /**
   * A departure, as a multiple of the size expected. That of an empty day holds only for its
   * weekday and its day of the month, or one holiday would excuse every missed load.
   */
  record Pardon(LocalDate day, double amount, double departure, boolean empty) {
    /** A loss, such as a purge, does not scale with the day's load. */
    double like(double usual, Scale scale) {
      if (!scale.measures(amount)) {
        return empty ? 0 : LIKE * amount;
      }
      double same = usual + departure * scale.sizeAt(usual);
      double like = usual + LIKE * (same - usual);
      return scale.logarithmic() ? Math.max(like, Math.max(same / LIKE, scale.trace())) : like;
    }

    boolean covers(LocalDate other) {
      return Week.daysBetween(day, other) <= VALID_DAYS
          && (!empty
              || day.getDayOfWeek() == other.getDayOfWeek()
              || day.getDayOfMonth() == other.getDayOfMonth());
    }
  }

  Pardons plus(LocalDate day, double amount, double usual, Scale scale) {
    List<Pardon> newest =
        new ArrayList<>(granted.subList(granted.size() < KEPT ? 0 : 1, granted.size()));
    newest.add(
        new Pardon(day, amount, (amount - usual) / scale.sizeAt(usual), scale.isEmpty(amount)));
    return new Pardons(List.copyOf(newest));
  }

  Span widen(Span span, LocalDate day, double usual, Scale scale) {
    Span wider = span;
    for (Pardon pardon : granted) {
      if (pardon.covers(day)) {
        wider = wider.including(pardon.like(usual, scale));
      }
    }
    return wider;
  }
}
