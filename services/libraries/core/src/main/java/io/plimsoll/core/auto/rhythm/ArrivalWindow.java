package io.plimsoll.core.auto.rhythm;

import java.time.LocalTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The minutes from a day's start within which its rows usually come: after one, and by the other.
 */
public record ArrivalWindow(int after, int by) {
  public static final int HOUR = 60;
  public static final int DAY = 24 * HOUR;

  /** Of a table of which nothing is known. */
  private static final ArrivalWindow TWO_DAYS = new ArrivalWindow(0, 2 * DAY);

  private static final int LOADS = 14;

  /** So many late loads in a row are the table's new time. */
  private static final int LASTING = 3;

  /** The span that most of the newest loads agree on, as in Marzullo's algorithm. */
  static ArrivalWindow of(List<Arrival> loads) {
    ArrivalWindow usual = agreed(last(loads, LOADS));
    List<Arrival> newest = last(loads, LASTING);
    return newest.size() == LASTING && newest.stream().allMatch(it -> it.after() >= usual.by)
        ? agreed(newest)
        : usual;
  }

  public int width() {
    return by - after;
  }

  /** Whether the hour is known, so that no reading is needed to find it. */
  public boolean isNarrow() {
    return width() <= HOUR + HOUR / 2;
  }

  /** The whole days from a day to its load. */
  public int lagDays() {
    return (isNarrow() ? after + width() * 3 / 4 : by - 1) / DAY;
  }

  /** This window, corrected by what a person has said of the lag or the time of day. */
  ArrivalWindow given(@Nullable Integer lagDays, @Nullable LocalTime at) {
    if (at != null) {
      int minute = at.toSecondOfDay() / 60;
      int time =
          minute
              + DAY
                  * (lagDays != null
                      ? lagDays
                      : Math.max(0, Math.floorDiv(by + HOUR - minute, DAY)));
      return new ArrivalWindow(time - 45, time + 15);
    }
    return lagDays == null || (lagDays == lagDays() && after >= lagDays * DAY)
        ? this
        : new ArrivalWindow(lagDays * DAY, (lagDays + 1) * DAY - 1);
  }

  static List<Arrival> last(List<Arrival> loads, int count) {
    return loads.subList(Math.max(0, loads.size() - count), loads.size());
  }

  private static ArrivalWindow agreed(List<Arrival> loads) {
    ArrivalWindow best = TWO_DAYS;
    int mostVotes = 0;
    for (Arrival candidate : loads) {
      List<Arrival> votes =
          loads.stream()
              .filter(it -> it.after() < candidate.by() && candidate.by() <= it.by())
              .toList();
      if (votes.size() > mostVotes || (votes.size() == mostVotes && candidate.by() > best.by)) {
        mostVotes = votes.size();
        best =
            new ArrivalWindow(
                votes.stream().mapToInt(Arrival::after).max().orElse(0), candidate.by());
      }
    }
    return best;
  }
}
