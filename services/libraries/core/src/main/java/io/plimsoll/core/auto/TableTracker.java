package io.plimsoll.core.auto;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.core.auto.guards.DayCounts;
import io.plimsoll.core.auto.guards.Deviation;
import io.plimsoll.core.auto.guards.OldRows;
import io.plimsoll.core.auto.guards.Totals;
import io.plimsoll.core.auto.rhythm.Arrivals;
import io.plimsoll.core.auto.rhythm.DayBoundary;
import io.plimsoll.core.auto.rhythm.Rhythm;
import io.plimsoll.core.auto.rhythm.RhythmFinder;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.timeline.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes what is known of a table one reading further. It is pure, and the same code serves the
 * planner and {@code try}.
 */
public final class TableTracker {
  /** A table that stays changed for this long has changed its ways. */
  private static final Duration LASTING = Duration.ofDays(3);

  /**
   * What a reading leads to.
   *
   * @param summary the sentence that says what kind of table it is
   */
  public record Step(TableState state, TableReport report, Instant nextReadAt, String summary) {}

  private final TableState before;
  private final boolean isFirst;
  private final boolean resendsPast;
  private final AutoSettings settings;
  private final TableReading reading;
  private final DayBoundary boundary;
  private final Timeline timeline;
  private final LocalDate today;
  private final List<Deviation> deviations = new ArrayList<>();
  private TableState.Shape shape;
  private DayCounts counts;
  private Totals totals;

  private TableTracker(
      TableState before,
      boolean isFirst,
      boolean resendsPast,
      AutoSettings settings,
      TableReading reading,
      DayBoundary boundary) {
    this.before = before;
    this.isFirst = isFirst;
    this.resendsPast = isFirst || resendsPast;
    this.settings = settings;
    this.boundary = boundary;
    this.today = reading.today();
    this.timeline = boundary.applyTo(reading.timeline(), today);
    this.reading = reading.with(timeline);
    this.shape = before.shape();
    this.counts = before.counts();
    this.totals = before.totals();
  }

  /**
   * Takes a reading in.
   *
   * @param known null at a table's first reading
   * @param resendsPast whether the report is to hold all the days that are known
   */
  public static Step step(
      @Nullable TableState known, AutoSettings settings, TableReading taken, boolean resendsPast) {
    TableState sameColumn = known != null && known.readsColumnOf(taken.timeline()) ? known : null;
    TableReading reading = taken.withoutStrays(sameColumn);
    DayBoundary boundary =
        settings.boundaryOf(
            (sameColumn == null ? DayBoundary.MIDNIGHT : sameColumn.boundary())
                .after(reading.timeline(), reading.now()));
    String countedBy =
        reading.calendar().zone() + " " + settings.kind() + " " + boundary.hour() + " ";
    String basis = countedBy + settings.series().arguments().hashCode();
    if (sameColumn != null && sameColumn.basis().startsWith(countedBy)) {
      boolean edited = !sameColumn.basis().equals(basis);
      return new TableTracker(sameColumn, false, resendsPast || edited, settings, reading, boundary)
          .take(basis);
    }
    TableState initial = TableState.initial(known, settings, reading);
    return new TableTracker(initial, true, true, settings, reading, boundary).take(basis);
  }

  private Step take(String basis) {
    boolean compared = totals.latest().isPresent();
    guardTotal();
    NavigableMap<LocalDate, Long> seen = seenDays();
    NewDays newDays = new NewDays(before, isFirst, reading, settings, boundary, seen);
    Timeliness was = timeliness(before.arrivals(), newDays);
    NavigableMap<LocalDate, Long> arrived = newDays.complete(day -> !isFirst && was.isDue(day));
    LocalDate latest = arrived.isEmpty() ? counts.newest() : arrived.lastKey();
    guardOldRows(latest);
    forgoOverwrittenDays(latest);
    NavigableMap<LocalDate, Long> past = new TreeMap<>(counts.days());
    past.keySet().removeAll(before.counts().days().keySet());
    if (shape != TableState.Shape.MOVING && seen.containsKey(latest)) {
      counts = counts.plus(Map.of(latest, seen.get(latest)));
    }
    counts = counts.plus(arrived);
    Timeliness timeliness = timeliness(arrivalsAfter(arrived, newDays.isStream()), newDays);
    if (deviations.isEmpty()) {
      deviations.addAll(
          timeliness.deviations(
              isFirst || isReplaced() ? List.of() : was.missedAmong(arrived.navigableKeySet())));
    }

    past.putAll(resendsPast ? counts.days() : arrived);
    ReportedDays reported = new ReportedDays(timeliness.rhythm(), isSized(), today);
    NavigableMap<LocalDate, Long> newest =
        isFirst || arrived.isEmpty() ? counts.days().tailMap(latest, true) : arrived;
    NavigableMap<LocalDate, Long> due =
        timeline.total() == 0 ? new TreeMap<>() : reported.due(newest);
    int totalsLag = totalsLag(timeliness, newDays.isStream());
    Map<Deviation, Instant> since = new LinkedHashMap<>();
    deviations.forEach(
        it -> since.put(it, before.since().getOrDefault(it.type(), reading.takenAt())));
    boolean searched = timeline.timeColumn() == null && before.isSearchDue(reading.takenAt());
    TableState state =
        new TableState(
            basis,
            shape,
            before.timeColumn(),
            searched ? timeline.whyNoColumn() : before.whyNoColumn(),
            searched ? reading.takenAt() : before.searchedAt(),
            reading.takenAt(),
            timeline.total(),
            new TreeMap<>(seen.tailMap(counts.newest())),
            counts,
            timeliness.arrivals(),
            timeliness.stream(),
            boundary,
            totals,
            since.entrySet().stream().collect(toMap(it -> it.getKey().type(), Map.Entry::getValue)),
            false,
            totalsLag);
    TableReport report =
        new TableReport(
            settings.series(),
            timeline.total(),
            due,
            reported.past(past, due.keySet()),
            resendsPast || shape != before.shape(),
            since,
            compared,
            totalsLag == before.totalsLag() && !resendsPast ? null : totalsLag,
            new SqlEvidence(timeline.sql().isEmpty() ? null : timeline.sql(), null));
    LocalDateTime next = timeliness.nextReading(!seen.tailMap(counts.newest(), false).isEmpty());
    return new Step(
        state,
        report,
        next.atZone(reading.calendar().zone()).toInstant(),
        new TableSummary(state, timeline, timeliness, isReplaced(), settings).sentence());
  }

  private Timeliness timeliness(Arrivals arrivals, NewDays newDays) {
    return new Timeliness(
        before, reading, settings.schedule(), rhythm(), counts, arrivals, newDays, shape);
  }

  /**
   * The growth of a table with no time column says nothing until a week shows that it only grows.
   */
  private Rhythm rhythm() {
    Rhythm given = settings.schedule().rhythm();
    if (given != null) {
      return given;
    }
    boolean unknown =
        shape == TableState.Shape.UNDATED
            && (!totals.onlyGrows()
                || counts.days().isEmpty()
                || counts.days().firstKey().plusWeeks(1).isAfter(counts.newest()));
    return unknown ? Rhythm.Weekly.NEVER : RhythmFinder.find(counts.days(), reading.calendar());
  }

  private void guardTotal() {
    Optional<Deviation> deviation = totals.emptied(today, timeline.total());
    if (shape != TableState.Shape.DATED || isReplaced()) {
      deviation = deviation.or(() -> totals.deviation(today, timeline.total()));
    }
    if (deviation.isPresent() && isAccepted(deviation.get())) {
      totals = totals.startingAt(today, timeline.total());
    } else {
      deviation.ifPresent(deviations::add);
      totals = totals.plus(today, timeline.total(), deviation.isEmpty());
    }
  }

  private void guardOldRows(LocalDate latest) {
    if (shape != TableState.Shape.DATED || timeline.total() == 0) {
      return;
    }
    OldRows old =
        new OldRows(
            counts,
            timeline,
            latest,
            Duration.between(before.readAt(), reading.takenAt()).toDays(),
            boundary.firstDay(today));
    if (settings.kind() == null
        && old.haveMoved(timeline.total() - before.total())
        && !before.since().containsKey(Deviation.Type.OLD_ROWS)) {
      shape = TableState.Shape.MOVING;
      return;
    }
    Optional<Deviation> deviation = old.deviation().filter(it -> !isFirst && !isAccepted(it));
    deviation.ifPresentOrElse(deviations::add, () -> counts = old.accepted());
  }

  /** What a replaced table held while nobody read it cannot be known. */
  private void forgoOverwrittenDays(LocalDate latest) {
    LocalDate lastRead = reading.calendar().dateOf(before.readAt());
    if (isReplaced() && lastRead.plusDays(1).isBefore(today)) {
      markUnknown(Collections.max(List.of(lastRead, counts.newest().plusDays(1))), latest);
    }
  }

  private void markUnknown(LocalDate from, LocalDate until) {
    LocalDate first = Collections.max(List.of(from, today.minusDays(DayCounts.KEPT_DAYS)));
    if (first.isBefore(until)) {
      counts =
          counts.plus(
              first.datesUntil(until).collect(toMap(day -> day, day -> RhythmFinder.UNKNOWN)));
    }
  }

  /**
   * A change that has lasted is accepted, and so are the first rows after an accepted truncation.
   */
  private boolean isAccepted(Deviation deviation) {
    return before.acceptsNext()
        || before
            .since()
            .getOrDefault(deviation.type(), reading.takenAt())
            .plus(LASTING)
            .isBefore(reading.takenAt())
        || (deviation.type() == Deviation.Type.OLD_ROWS
            && before.total() == 0
            && before.since().isEmpty());
  }

  /** Whether each load leaves only its own day in the table. */
  private boolean isReplaced() {
    return shape == TableState.Shape.DATED && timeline.days().size() == 1 && timeline.older() == 0;
  }

  private boolean isSized() {
    return shape == TableState.Shape.DATED
        || (shape == TableState.Shape.UNDATED && totals.onlyGrows());
  }

  /**
   * The rows of each day up to today. With no time column, they are the growth seen on that day.
   */
  private NavigableMap<LocalDate, Long> seenDays() {
    if (shape != TableState.Shape.UNDATED) {
      return new TreeMap<>(timeline.days().headMap(today, true));
    }
    NavigableMap<LocalDate, Long> seen = new TreeMap<>(counts.days());
    seen.putAll(before.open());
    LocalDate lastInOrder =
        before.totals().accepted().isEmpty() ? today : before.totals().accepted().lastKey();
    long growth = timeline.total() - before.totals().latest().orElse(timeline.total());
    if (!deviations.isEmpty() || lastInOrder.plusDays(1).isBefore(today)) {
      markUnknown(
          Collections.max(List.of(lastInOrder, counts.newest())).plusDays(1), today.plusDays(1));
    } else if (seen.getOrDefault(today, 0L) != RhythmFinder.UNKNOWN) {
      seen.merge(today, growth, Long::sum);
    }
    seen.values().removeIf(rows -> rows <= 0);
    return seen;
  }

  private Arrivals arrivalsAfter(NavigableMap<LocalDate, Long> arrived, boolean isStream) {
    Arrivals arrivals = before.arrivals();
    boolean byLoad = reading.cause() == TableReading.Cause.LOAD;
    if (arrived.isEmpty() || isStream) {
      return byLoad && timeline.total() == before.total() ? arrivals.afterIdleLoad() : arrivals;
    }
    if (isFirst) {
      LocalDate newest = arrived.lastKey();
      return Arrivals.atFirstSight(
          timeline,
          newest,
          rhythm().after(newest, reading.calendar()).findFirst().orElse(newest.plusDays(1)),
          reading.now());
    }
    for (LocalDate day :
        arrived.descendingKeySet().stream().limit(Timeline.LOAD_DAYS).sorted().toList()) {
      arrivals =
          arrivals.plus(
              day,
              LocalDateTime.ofInstant(before.readAt(), reading.calendar().zone()),
              reading.now(),
              byLoad,
              timeline.loadedAt().get(day));
    }
    return arrivals;
  }

  private int totalsLag(Timeliness timeliness, boolean isStream) {
    if (shape != TableState.Shape.DATED || counts.expires()) {
      return TableReport.NEVER_HAPPENED;
    }
    boolean isKnown = !isStream && timeliness.arrivals().anyObserved();
    return isKnown && before.totalsLag() == 0
        ? timeliness.schedule().window().lagDays()
        : before.totalsLag();
  }
}
