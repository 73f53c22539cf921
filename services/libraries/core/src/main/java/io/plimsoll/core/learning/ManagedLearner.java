package io.plimsoll.core.learning;

import io.plimsoll.core.checks.Learner;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.history.Almanac;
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
 * @param doubtedFrom the first day to be learned from after one of the check's anomalies proved a
 *     false alarm
 */
public record ManagedLearner(
    ContainerName container, Learner learner, Almanac almanac, Days days, LocalDate doubtedFrom) {

  /** Of a full list of lessons, so many tell how far the margin has narrowed. */
  private static final int LESSONS_THAT_TELL_TRUST = Lesson.KEPT - 2;

  /** The days that hold data, oldest first, read as they are needed. */
  public interface Days {
    /** From a date on, or all of them. */
    Stream<DaySummary> from(@Nullable LocalDate first);
  }

  public LearnedLimits learn() {
    return limitsOf(lessons(List.of(), LocalDate.MIN, days.from(null)));
  }

  /** Gives what {@link #learn} gives, from the days that a change to recent ones can reach. */
  public LearnedLimits update(LearnedLimits before, LocalDate changedFrom) {
    List<Lesson> unchanged =
        before.lessons().stream().filter(it -> it.through().isBefore(changedFrom)).toList();
    boolean wasFull = before.lessons().size() == Lesson.KEPT;
    if (wasFull && unchanged.size() < LESSONS_THAT_TELL_TRUST) {
      return learn();
    }
    int reach = ChangeLearner.of(learner).map(ChangeLearner::window).orElse(AgeLearner.WINDOW_DAYS);
    Optional<DaySummary> firstOrdinary =
        days.from(null).filter(it -> !almanac.isQuiet(it.day().date())).findFirst();
    List<Lesson> lessons =
        lessons(
            unchanged,
            changedFrom,
            Stream.concat(firstOrdinary.stream(), days.from(changedFrom.minusDays(reach))));
    return wasFull && lessons.size() < Lesson.KEPT ? learn() : limitsOf(lessons);
  }

  private List<Lesson> lessons(List<Lesson> earlier, LocalDate from, Stream<DaySummary> read) {
    NavigableMap<LocalDate, DaySummary> all = new TreeMap<>();
    read.forEach(it -> all.put(it.day().date(), it));
    NavigableMap<LocalDate, DaySummary> ordinary = new TreeMap<>(all);
    ordinary.keySet().removeIf(almanac::isQuiet);
    List<Lesson> lessons = new ArrayList<>(earlier);
    lessons.addAll(
        ChangeLearner.of(learner)
            .map(change -> change.learn(ordinary, doubtedFrom, earlier, from))
            .orElseGet(() -> AgeLearner.learn(all, almanac, from)));
    return lessons.subList(Math.max(0, lessons.size() - Lesson.KEPT), lessons.size());
  }

  private LearnedLimits limitsOf(List<Lesson> lessons) {
    return new LearnedLimits(container, learner, almanac.zone(), lessons);
  }
}
