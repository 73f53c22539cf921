package io.plimsoll.core.learning.managed;

import io.plimsoll.core.checks.ManagedCheckKind;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.scans.DaySummary;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Learns one AI Managed check's limits from a series' UTC days. Only they matter, not when or how
 * they arrived.
 *
 * @param widenedFrom the first day to be learned from after one of the check's anomalies proved a
 *     false alarm
 */
public record ManagedLearner(
    ContainerName container,
    ManagedCheckKind learner,
    BusinessCalendar businessCalendar,
    Days days,
    LocalDate widenedFrom) {

  /** Of a full list of dated limits, so many tell how far the margin has narrowed. */
  private static final int MIN_UNCHANGED_LIMITS = DatedLimits.MAX_KEPT - 2;

  /** The days that hold data, oldest first, read as they are needed. */
  public interface Days {
    /** From a date on, or all of them. */
    Stream<DaySummary> from(@Nullable LocalDate first);
  }

  public LearnedLimits learn() {
    return limitsOf(datedLimits(List.of(), LocalDate.MIN, days.from(null)));
  }

  /** Gives what {@link #learn} gives, from the days that a change to recent ones can reach. */
  public LearnedLimits update(LearnedLimits before, LocalDate changedFrom) {
    List<DatedLimits> unchanged =
        before.datedLimits().stream().filter(it -> it.through().isBefore(changedFrom)).toList();
    boolean wasFull = before.datedLimits().size() == DatedLimits.MAX_KEPT;
    if (wasFull && unchanged.size() < MIN_UNCHANGED_LIMITS) {
      return learn();
    }
    int reach = ChangeLearner.of(learner).map(ChangeLearner::window).orElse(AgeLearner.WINDOW_DAYS);
    Optional<DaySummary> firstOrdinary =
        days.from(null).filter(it -> !businessCalendar.isQuiet(it.day().date())).findFirst();
    List<DatedLimits> datedLimits =
        datedLimits(
            unchanged,
            changedFrom,
            Stream.concat(firstOrdinary.stream(), days.from(changedFrom.minusDays(reach))));
    return wasFull && datedLimits.size() < DatedLimits.MAX_KEPT ? learn() : limitsOf(datedLimits);
  }

  private List<DatedLimits> datedLimits(
      List<DatedLimits> earlier, LocalDate from, Stream<DaySummary> read) {
    NavigableMap<LocalDate, DaySummary> all = new TreeMap<>();
    read.forEach(it -> all.put(it.day().date(), it));
    NavigableMap<LocalDate, DaySummary> ordinary = new TreeMap<>(all);
    ordinary.keySet().removeIf(businessCalendar::isQuiet);
    List<DatedLimits> datedLimits = new ArrayList<>(earlier);
    datedLimits.addAll(
        ChangeLearner.of(learner)
            .map(change -> change.learn(ordinary, widenedFrom, earlier, from))
            .orElseGet(() -> AgeLearner.learn(all, businessCalendar, from)));
    return datedLimits.subList(
        Math.max(0, datedLimits.size() - DatedLimits.MAX_KEPT), datedLimits.size());
  }

  private LearnedLimits limitsOf(List<DatedLimits> datedLimits) {
    return new LearnedLimits(container, learner, businessCalendar.zone(), datedLimits);
  }
}
