package io.plimsoll.core.auto;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.auto.guards.DayCounts;
import io.plimsoll.core.auto.guards.Deviation;
import io.plimsoll.core.auto.guards.HourlyProfile;
import io.plimsoll.core.auto.guards.StreamState;
import io.plimsoll.core.auto.rhythm.ArrivalWindow;
import io.plimsoll.core.auto.rhythm.Arrivals;
import io.plimsoll.core.auto.rhythm.LoadSchedule;
import io.plimsoll.core.auto.rhythm.Rhythm;
import io.plimsoll.core.auto.rhythm.ScheduleOverrides;
import io.plimsoll.core.input.Wording;
import io.plimsoll.core.learning.math.Weekdays;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a table's rows have come in time, and when to look again. */
final class Timeliness {
  /** A day's growth must be seen before the day ends, to be counted as that day's. */
  private static final LocalTime END_OF_DAY = LocalTime.of(22, 50);

  /** Most loads have come by then, and a reading that is delayed still falls on the same day. */
  private static final LocalTime END_OF_MORNING = LocalTime.of(11, 50);

  private static final int HOURS_OF_A_MORNING = 7;

  private final TableState before;
  private final TableReading reading;
  private final ScheduleOverrides overrides;
  private final Rhythm rhythm;
  private final DayCounts counts;
  private final Arrivals arrivals;
  private final NewDays newDays;
  private final TableState.Shape shape;
  private final LoadSchedule schedule;
  private final HourlyProfile profile;
  private final LocalDateTime now;

  Timeliness(
      TableState before,
      TableReading reading,
      ScheduleOverrides overrides,
      Rhythm rhythm,
      DayCounts counts,
      Arrivals arrivals,
      NewDays newDays,
      TableState.Shape shape) {
    this.before = before;
    this.reading = reading;
    this.overrides = overrides;
    this.rhythm = rhythm;
    this.counts = counts;
    this.arrivals = arrivals;
    this.newDays = newDays;
    this.shape = shape;
    this.schedule = new LoadSchedule(arrivals, overrides, counts.hasWeekendRows());
    this.profile =
        new HourlyProfile(
            reading.timeline(), day -> rhythm.expects(day) && !reading.calendar().isQuiet(day));
    this.now = reading.now();
  }

  Rhythm rhythm() {
    return rhythm;
  }

  Arrivals arrivals() {
    return arrivals;
  }

  LoadSchedule schedule() {
    return schedule;
  }

  boolean isStream() {
    return newDays.isStream();
  }

  /** Whether a day's rows should have come by now. */
  boolean isDue(LocalDate day) {
    if (newDays.isStream()) {
      return !day.isAfter(newDays.endedThrough());
    }
    boolean byLoad = reading.cause() == TableReading.Cause.LOAD;
    boolean readSeldom =
        !byLoad && Duration.between(before.readAt(), reading.takenAt()).toHours() >= 12;
    return !now.isBefore(schedule.deadlineFor(day, readSeldom))
        || (byLoad && schedule.isDueAtLoad(day, now));
  }

  /**
   * The day whose rows are awaited next, unless the table has no rhythm or was given up long ago.
   */
  Optional<LocalDate> awaited() {
    return counts.days().isEmpty()
        ? Optional.empty()
        : rhythm
            .firstRequiredAfter(counts.newest(), reading.calendar())
            .filter(day -> schedule.usualFor(day).plusDays(DayCounts.DORMANT_DAYS).isAfter(now));
  }

  /** The days that later ones have overtaken, and that no earlier reading could report as late. */
  List<LocalDate> missedAmong(NavigableSet<LocalDate> arrived) {
    if (arrived.isEmpty()
        || awaited().isEmpty()
        || rhythm.emptyDaysAllowed() > 0
        || !(rhythm instanceof Rhythm.Weekly)
        || before.since().containsKey(Deviation.Type.LATE)) {
      return List.of();
    }
    return rhythm
        .after(counts.newest(), reading.calendar())
        .takeWhile(arrived.last()::isAfter)
        .filter(day -> !arrived.contains(day))
        .toList();
  }

  StreamState stream() {
    LocalDateTime newest = reading.timeline().newest();
    if (newest == null || !isTimedStream()) {
      return newDays.stream();
    }
    boolean unprompted =
        reading.cause() != TableReading.Cause.LOAD
            || (before.stream().newest() != null
                && Duration.between(before.readAt(), reading.takenAt()).toHours() <= 3);
    return newDays.stream()
        .after(newest, profile.silenceBetween(newest, now).hours(), reading.today(), unprompted);
  }

  List<Deviation> deviations(List<LocalDate> missed) {
    Optional<LocalDate> late = awaited().filter(this::isDue);
    return stalled()
        .or(() -> late.map(day -> late(day, true)))
        .or(() -> missed.stream().findFirst().map(day -> late(day, false)))
        .or(this::recentHours)
        .stream()
        .toList();
  }

  /**
   * When to read the table next: never within the hour, and at least daily for the sake of its old
   * rows.
   *
   * @param isLoading whether rows of a day have been seen that is not yet complete
   */
  LocalDateTime nextReading(boolean isLoading) {
    Optional<LocalDate> next =
        awaited()
            .flatMap(
                day ->
                    rhythm
                        .after(counts.newest(), reading.calendar())
                        .filter(it -> it.equals(day) || !isDue(it))
                        .findFirst());
    LocalDateTime wanted = now.plusDays(1);
    if (newDays.isStream() && (next.isPresent() || isLoading)) {
      wanted =
          now.plusHours(stream().delays().isEmpty() || stream().allowedSilentHours() < 12 ? 1 : 3);
    } else if (next.isPresent() && rhythm.isRegular()) {
      wanted =
          isLoading && before.total() != reading.timeline().total()
              ? now.plusHours(1)
              : schedule.nextLookFor(next.get(), now);
    }
    // Early in a day, only a second look can tell a stream from a nightly load.
    LocalDateTime newest = reading.timeline().newest();
    if (before.counts().days().isEmpty()
        && newest != null
        && !reading.timeline().hours().isEmpty()
        && newest.plus(NewDays.BETWEEN_LOADS).isAfter(now)) {
      LocalDateTime look =
          newest.plusHours(3).isAfter(now) ? now : newest.plus(NewDays.BETWEEN_LOADS);
      wanted = Collections.min(List.of(wanted, look));
    }
    if (shape == TableState.Shape.UNDATED && counts.newest().isBefore(reading.today())) {
      LocalDateTime soonest = now.plusHours(1);
      boolean isNew = before.totals().accepted().size() <= Weekdays.DAYS;
      LocalDateTime look =
          Stream.of(soonest.toLocalDate(), soonest.toLocalDate().plusDays(1))
              .flatMap(
                  day ->
                      Stream.of(
                          day.atTime(isNew ? END_OF_MORNING : END_OF_DAY), day.atTime(END_OF_DAY)))
              .filter(soonest::isBefore)
              .findFirst()
              .orElseThrow();
      wanted = Collections.min(List.of(wanted, look));
    }
    return Collections.min(
        List.of(now.plusDays(1), Collections.max(List.of(wanted, now.plusHours(1)))));
  }

  private boolean isTimedStream() {
    return newDays.isStream() && !reading.timeline().hours().isEmpty();
  }

  private Optional<Deviation> stalled() {
    LocalDateTime newest = reading.timeline().newest();
    if (newest == null || !isTimedStream() || awaited().isEmpty()) {
      return Optional.empty();
    }
    HourlyProfile.Silence silence = profile.silenceBetween(newest, now);
    Duration grace = overrides.grace();
    boolean stalled =
        grace != null
            ? silence.hours() > 0 && newest.plus(grace).isBefore(now)
            : profile.silenceBetween(newest, now.minusHours(stream().usualDelay())).isNotable()
                && silence.hours() >= stream().allowedSilentHours()
                && silence.hours() > profile.longestUsualSilence();
    return stalled
        ? Optional.of(
            new Deviation(
                Deviation.Type.STALLED,
                "has had no rows since %s %s; about %s were expected since then."
                    .formatted(
                        Wording.day(newest.toLocalDate()),
                        Wording.time(newest),
                        Wording.number(silence.expectedRows())),
                0,
                silence.expectedRows()))
        : Optional.empty();
  }

  private Optional<Deviation> recentHours() {
    StreamState stream = stream();
    LocalDateTime newest = stream.newest();
    if (newest == null || !isTimedStream() || shape != TableState.Shape.DATED) {
      return Optional.empty();
    }
    LocalDateTime end = HourlyProfile.startOf(newest);
    LocalDateTime from = requireNonNullElse(stream.spanFrom(), end);
    ZoneId zone = reading.calendar().zone();
    // The day so far is less noisy than its last hours, and keeps one incident in one anomaly.
    Optional<Deviation> ofDay =
        end.getHour() < HOURS_OF_A_MORNING
            ? Optional.empty()
            : profile.deviation(end.toLocalDate().atStartOfDay(), end, zone);
    return ofDay.or(() -> profile.deviation(from, end, zone));
  }

  private Deviation late(LocalDate day, boolean mayStillCome) {
    Deviation missing = counts.missing(day, rhythm);
    String clause =
        shape == TableState.Shape.MOVING
            ? "has no rows whose %s is after %s."
                .formatted(before.timeColumn(), Wording.day(counts.newest()))
            : missing.clause();
    if (mayStillCome
        && !newDays.isStream()
        && schedule.window().width() <= 4 * ArrivalWindow.HOUR) {
      LocalDateTime usual = schedule.usualFor(day);
      clause +=
          " Its rows were due by %s %s."
              .formatted(Wording.day(usual.toLocalDate()), Wording.time(usual));
    }
    return new Deviation(missing.type(), clause, 0, missing.expected());
  }
}
