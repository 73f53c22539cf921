package io.plimsoll.datastores.aggregates.segments;

import static java.util.Comparator.comparing;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Segments;
import io.plimsoll.core.scans.Breakdown;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sizes of a column's segments, held against limits. Empty ones are counted, never made. */
final class SegmentSizes {
  private final SegmentCalendar calendar;
  private final List<Run> runs = new ArrayList<>();
  private final boolean skipOpen;

  /** The start of the first segment that has not ended. */
  private final Instant open;

  /** Segments of one size that follow one another, all ended or all not. */
  private record Run(Instant start, long segments, long size) {}

  /**
   * Takes the segments that hold rows, by their starts.
   *
   * @param emptyFrom where segments start to be judged, if rows before that are left out; an empty
   *     segment after it lies between two others
   */
  SegmentSizes(
      SegmentCalendar calendar,
      Segments segments,
      Instant takenAt,
      SortedMap<Instant, Long> sizes,
      @Nullable Instant emptyFrom) {
    this.calendar = calendar;
    skipOpen = segments.skipOpen();
    open = calendar.startOf(takenAt);
    Instant expected = emptyFrom;
    for (Map.Entry<Instant, Long> segment : sizes.entrySet()) {
      Instant start = segment.getKey();
      if (segments.reportMissing() && expected != null) {
        addEmpty(expected, start.isBefore(open) ? start : open);
        addEmpty(expected.isAfter(open) ? expected : open, start);
      }
      runs.add(new Run(start, 1, segment.getValue()));
      expected = calendar.next(start);
    }
  }

  long total() {
    return runs.stream().mapToLong(Run::segments).sum();
  }

  /** Of segments that are equally far outside, the earlier are listed. */
  Breakdown.Tally tally(Range limits) {
    List<Run> broken = runs.stream().filter(run -> breaks(run, limits)).toList();
    Map<Long, Ratio> excess = new HashMap<>();
    Comparator<Run> byExcess =
        comparing(run -> excess.computeIfAbsent(run.size(), size -> limits.excess(Ratio.of(size))));
    List<GroupValue> worst =
        broken.stream()
            .sorted(byExcess.reversed())
            .limit(Breakdown.MAX_LISTED)
            .flatMap(this::parts)
            .limit(Breakdown.MAX_LISTED)
            .toList();
    return new Breakdown.Tally(limits, broken.stream().mapToLong(Run::segments).sum(), worst);
  }

  /**
   * Oldest first. A run of empty ones can be too long to walk to its end, so they stop short of
   * that.
   */
  List<GroupValue> last(int count) {
    List<GroupValue> last = new ArrayList<>();
    for (int index = runs.size() - 1;
        index >= 0 && last.size() + runs.get(index).segments() <= count;
        index--) {
      last.addAll(0, parts(runs.get(index)).toList());
    }
    return last;
  }

  private void addEmpty(Instant from, Instant to) {
    if (from.isBefore(to)) {
      runs.add(new Run(from, calendar.count(from, to), 0));
    }
  }

  private boolean breaks(Run run, Range limits) {
    Ratio size = Ratio.of(run.size());
    BigDecimal min = limits.min();
    boolean spared =
        skipOpen && !run.start().isBefore(open) && min != null && size.compareWith(min) < 0;
    return !spared && !limits.accepts(size);
  }

  private Stream<GroupValue> parts(Run run) {
    return Stream.iterate(run.start(), calendar::next)
        .limit(Math.min(run.segments(), Breakdown.MAX_LISTED))
        .map(start -> new GroupValue(calendar.keyOf(start), Ratio.of(run.size())));
  }
}
