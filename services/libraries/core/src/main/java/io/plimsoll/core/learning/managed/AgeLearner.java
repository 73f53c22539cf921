package io.plimsoll.core.learning.managed;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.scans.DaySummary;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Learns a maximum age from the gaps between modifications, by the weekday on which a gap starts. A
 * table that is loaded Monday to Friday may then rest for three days after Friday, but only for one
 * after Monday.
 */
final class AgeLearner {
  static final int WINDOW_DAYS = 56;
  private static final Duration LEAST_SPAN = Duration.ofDays(7).minusHours(12);
  private static final int LEAST_GAPS = 3;

  /** From this many gaps on, a weekday's longest is taken for an outage and left out. */
  private static final int MIN_GAPS_TO_TRIM = 3;

  private static final Duration LEAST_MARGIN = Duration.ofHours(1);
  private static final int MARGINS_PER_USUAL_GAP = 8;

  private AgeLearner() {}

  /** The newest dated limits of the days from one on. */
  static List<DatedLimits> learn(
      NavigableMap<LocalDate, DaySummary> days, BusinessCalendar businessCalendar, LocalDate from) {
    Deque<DatedLimits> datedLimits = new ArrayDeque<>();
    for (LocalDate day : days.tailMap(from, true).descendingKeySet()) {
      if (datedLimits.size() == DatedLimits.MAX_KEPT) {
        break;
      }
      List<Instant> modifications =
          modifications(days.subMap(day.minusDays(WINDOW_DAYS), false, day, true).values());
      if (modifications.size() > LEAST_GAPS
          && Duration.between(modifications.get(0), modifications.get(modifications.size() - 1))
                  .compareTo(LEAST_SPAN)
              >= 0) {
        Map<DayOfWeek, List<Duration>> gaps = gapsByWeekday(modifications, businessCalendar);
        if (!gaps.isEmpty()) {
          datedLimits.addFirst(new DatedLimits(day, limitsByWeekday(gaps)));
        }
      }
    }
    return List.copyOf(datedLimits);
  }

  /**
   * Each day's last reading shows one modification. Days that saw the same one agree within the
   * clocks' skew.
   */
  private static List<Instant> modifications(Collection<DaySummary> days) {
    List<Instant> distinct = new ArrayList<>();
    for (Instant seen :
        days.stream()
            .map(day -> day.lastAt().minusMillis(day.last().longValue()))
            .sorted()
            .toList()) {
      if (distinct.isEmpty()
          || seen.isAfter(distinct.get(distinct.size() - 1).plus(Times.CLOCK_SKEW))) {
        distinct.add(seen);
      }
    }
    // The first reading may show a modification from long before anyone watched.
    Instant firstReading = days.iterator().next().lastAt();
    distinct.removeIf(seen -> seen.isBefore(firstReading.minus(Duration.ofDays(7))));
    return distinct;
  }

  private static Map<DayOfWeek, List<Duration>> gapsByWeekday(
      List<Instant> modifications, BusinessCalendar businessCalendar) {
    Map<DayOfWeek, List<Duration>> gaps = new EnumMap<>(DayOfWeek.class);
    for (int i = 1; i < modifications.size(); i++) {
      Instant start = modifications.get(i - 1);
      if (!businessCalendar.isQuietBetween(start, modifications.get(i))) {
        gaps.computeIfAbsent(
                start.atZone(businessCalendar.zone()).getDayOfWeek(), weekday -> new ArrayList<>())
            .add(Duration.between(start, modifications.get(i)));
      }
    }
    return gaps;
  }

  private static List<Range> limitsByWeekday(Map<DayOfWeek, List<Duration>> gaps) {
    List<Duration> all = gaps.values().stream().flatMap(List::stream).sorted().toList();
    Duration usual = all.get(all.size() / 2);
    Duration margin =
        Collections.max(List.of(LEAST_MARGIN, usual.dividedBy(MARGINS_PER_USUAL_GAP)));
    Duration longest =
        Collections.max(gaps.values().stream().map(AgeLearner::longestNormal).toList());
    return Stream.of(DayOfWeek.values())
        .map(
            weekday ->
                Optional.ofNullable(gaps.get(weekday))
                    .map(AgeLearner::longestNormal)
                    .orElse(longest))
        .map(
            gap ->
                Collections.max(List.of(gap, usual))
                    .plus(margin)
                    .plusMillis(59_999)
                    .truncatedTo(ChronoUnit.MINUTES))
        .map(limit -> new Range(null, BigDecimal.valueOf(limit.toMillis())))
        .toList();
  }

  private static Duration longestNormal(List<Duration> gaps) {
    List<Duration> sorted = gaps.stream().sorted().toList();
    return sorted.get(sorted.size() - (sorted.size() >= MIN_GAPS_TO_TRIM ? 2 : 1));
  }
}
