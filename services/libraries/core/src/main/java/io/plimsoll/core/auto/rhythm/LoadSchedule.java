package io.plimsoll.core.auto.rhythm;

import static io.plimsoll.core.auto.rhythm.ArrivalWindow.DAY;
import static io.plimsoll.core.auto.rhythm.ArrivalWindow.HOUR;

import io.plimsoll.core.learning.math.Weekdays;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** When the rows of a table that is loaded in batches are due, late, and worth looking for. */
public final class LoadSchedule {
  private static final int GRACE = 2 * HOUR;
  private static final int LONGEST_GRACE = 8 * HOUR;

  /** A load column may be in any zone, until a load has been seen to agree with it. */
  private static final int GRACE_OF_A_COLUMN = 14 * HOUR;

  /** A load that brings this many days at once is no daily one. */
  private static final int LARGE_BATCH = 5;

  private static final int PROBES = 4;
  private static final int LONGEST_PROBE_STEP = 4 * HOUR;

  private final Arrivals arrivals;
  private final ScheduleOverrides overrides;
  private final boolean hasWeekendRows;

  /** Of days that came together, only the newest. */
  private final List<Arrival> loads = new ArrayList<>();

  private final ArrivalWindow window;

  public LoadSchedule(Arrivals arrivals, ScheduleOverrides overrides, boolean hasWeekendRows) {
    this.arrivals = arrivals;
    this.overrides = overrides;
    this.hasWeekendRows = hasWeekendRows;
    for (Arrival arrival : arrivals.all()) {
      if (!loads.isEmpty() && cameTogether(loads.get(loads.size() - 1), arrival)) {
        loads.remove(loads.size() - 1);
      }
      loads.add(arrival);
    }
    this.window = ArrivalWindow.of(loads).given(overrides.lagDays(), overrides.at());
  }

  public ArrivalWindow window() {
    return window;
  }

  /** The time by which a day's rows have usually come. */
  public LocalDateTime usualFor(LocalDate day) {
    LocalDateTime usual = day.atStartOfDay().plusMinutes(window.by());
    if (overrides.lagDays() != null) {
      return usual;
    }
    int batch = daysPerLoad();
    if (batch > 1) {
      return later(
          usual, loads.get(loads.size() - 1).latest().plusDays(batch > 10 ? batch + 3 : batch));
    }
    // A pipeline that rests at the weekend brings Friday's rows on Monday.
    Optional<Arrival> weekAgo = heldBack(day.minusWeeks(1));
    Optional<Arrival> before =
        heldBack(day.minusWeeks(2))
            .or(
                () ->
                    weekAgo.filter(
                        it ->
                            Weekdays.isWeekend(usual.toLocalDate())
                                && arrivalOf(day.minusWeeks(2)).isEmpty()));
    return weekAgo.isPresent() && before.isPresent()
        ? day.atStartOfDay().plusMinutes(Math.min(weekAgo.get().by(), before.get().by()))
        : usual;
  }

  /** How many days a load brings, if most loads bring many. Otherwise 1. */
  public int daysPerLoad() {
    if (loads.isEmpty() || 2 * loads.size() > arrivals.all().size()) {
      return 1;
    }
    Arrival newest = loads.get(loads.size() - 1);
    List<Arrival> batch = arrivals.all().stream().filter(it -> cameTogether(it, newest)).toList();
    int days = (int) Weekdays.daysBetween(batch.get(0).day(), newest.day()) + 1;
    return batch.size() < LARGE_BATCH ? 1 : Math.max(days, Weekdays.DAYS);
  }

  /**
   * The time from which a day's rows are late.
   *
   * @param readSeldom whether the table is read once a day at a time of someone's choosing. Rows
   *     that were always there by that time are then late without a grace.
   */
  public LocalDateTime deadlineFor(LocalDate day, boolean readSeldom) {
    LocalDateTime usual = usualFor(day);
    if (overrides.lagDays() == null && mayBeLoadedSeldom()) {
      LocalDate newest = arrivals.all().get(0).day();
      int days =
          newest.getDayOfMonth() == newest.lengthOfMonth() ? 41 : Arrivals.LONGEST_DAILY_LAG_DAYS;
      usual = later(usual, newest.plusDays(days).atStartOfDay());
    }
    while (Weekdays.isWeekend(usual.toLocalDate()) && mayRestAtWeekends()) {
      usual = usual.plusDays(1);
    }
    Duration grace = overrides.grace();
    if (grace != null) {
      return usual.plus(grace);
    }
    List<Arrival> observed =
        ArrivalWindow.last(loads.stream().filter(Arrival::observed).toList(), Weekdays.DAYS);
    if (readSeldom && !arrivals.reported() && observed.size() >= 3 && window.width() >= DAY / 2) {
      return usual.plusMinutes(
          Math.min(GRACE, quantile(observed, it -> it.by() - window.by(), 0.5) - 5));
    }
    return usual.plusMinutes(learnedGrace());
  }

  /** Whether a load that is reported at this time should have brought the day's rows. */
  public boolean isDueAtLoad(LocalDate day, LocalDateTime now) {
    LocalDateTime usual = usualFor(day);
    int idleLoads = Math.max(arrivals.idleLoads(), arrivals.idleLoadsBefore());
    if (Weekdays.isWeekend(usual.toLocalDate()) && mayRestAtWeekends()) {
      return false;
    }
    if (window.width() <= LONGEST_PROBE_STEP) {
      return idleLoads < 3 && !now.isBefore(usual.minusMinutes(window.width() + GRACE));
    }
    return idleLoads < 2
        && window.width() <= DAY
        && !mayBeLoadedSeldom()
        && !now.toLocalDate().isBefore(usual.toLocalDate());
  }

  /**
   * When next to look for a day's rows. While their hour is not known, a few readings narrow it
   * down.
   */
  public LocalDateTime nextLookFor(LocalDate day, LocalDateTime now) {
    LocalDateTime usual = usualFor(day);
    LocalDateTime deadline = deadlineFor(day, false);
    if (arrivals.reported() && now.isBefore(deadline)) {
      return deadline;
    }
    if (!now.isBefore(usual)) {
      LocalDateTime again = now.plusHours(now.isBefore(usual.plusHours(12)) ? 1 : 6);
      return now.isBefore(deadline) && deadline.isBefore(again) ? deadline : again;
    }
    int step = Math.max(HOUR, Math.min(LONGEST_PROBE_STEP, window.width() / PROBES));
    LocalDateTime earliest =
        later(now.plusMinutes(HOUR - 1), usual.minusMinutes(window.width() - 1));
    LocalDateTime look = usual;
    while (!window.isNarrow() && look.minusMinutes(step).isAfter(earliest)) {
      look = look.minusMinutes(step);
    }
    return look;
  }

  /** A few late loads earn no more grace: only a time that wanders does. */
  private int learnedGrace() {
    if (overrides.at() != null) {
      return GRACE;
    }
    if (!arrivals.anyObserved() && window.isNarrow()) {
      return GRACE_OF_A_COLUMN;
    }
    List<Arrival> recent =
        ArrivalWindow.last(loads, 28).stream()
            .filter(it -> it.after() < window.by() + DAY / 2)
            .toList();
    return recent.size() < 5
        ? GRACE + HOUR
        : Math.min(
            LONGEST_GRACE,
            GRACE
                + 2
                    * Math.max(
                        0, quantile(recent, it -> it.after() + HOUR / 2 - window.by(), 0.75)));
  }

  /** Whether it was found so far behind that only a monthly load of daily rows explains it. */
  public boolean awaitsMonth() {
    return overrides.lagDays() == null
        && mayBeLoadedSeldom()
        && window.lagDays() > Arrivals.LONGEST_DAILY_LAG_DAYS
        && window.width() <= DAY
        && arrivals.all().get(0).day().plusDays(1).getDayOfMonth() == 1;
  }

  /** A table that was found days behind may get a week or a month at a time. */
  private boolean mayBeLoadedSeldom() {
    return arrivals.all().size() == 1
        && !arrivals.anyObserved()
        && !window.isNarrow()
        && window.after() > DAY + DAY / 2;
  }

  private boolean mayRestAtWeekends() {
    return !hasWeekendRows
        && overrides.lagDays() == null
        && loads.stream()
            .noneMatch(
                it ->
                    Weekdays.isWeekend(it.latest().toLocalDate())
                        && (it.observed() || it.by() - it.after() <= HOUR));
  }

  private Optional<Arrival> heldBack(LocalDate day) {
    return arrivalOf(day).filter(it -> it.after() > window.by() + DAY / 2);
  }

  private Optional<Arrival> arrivalOf(LocalDate day) {
    return arrivals.all().stream().filter(it -> it.day().equals(day)).findFirst();
  }

  private static boolean cameTogether(Arrival one, Arrival other) {
    return Duration.between(one.latest(), other.latest()).abs().toMinutes() < HOUR;
  }

  private static int quantile(List<Arrival> loads, ToIntFunction<Arrival> minutes, double share) {
    return loads.stream().mapToInt(minutes).sorted().toArray()[(int) (share * (loads.size() - 1))];
  }

  private static LocalDateTime later(LocalDateTime one, LocalDateTime other) {
    return one.isAfter(other) ? one : other;
  }
}
