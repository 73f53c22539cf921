package io.plimsoll.core.learning.training;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Feedback;
import io.plimsoll.core.history.GroupValues;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.ReadingLabel;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the readings after a cursor into steps, and notes where each date ends. */
final class TrainingPlanner {
  /** With these, a rerun or a late load relearns only the days or the weeks since its date. */
  private static final int DAILY_CHECKPOINTS = 4;

  private static final int WEEKS_OF_CHECKPOINTS = 4;

  /** A count that was brought in is its day's total, whatever time it is filed under. */
  private static final LocalTime END_OF_DAY = LocalTime.of(23, 59, 59);

  private final Series series;
  private final History history;
  private final BusinessCalendar businessCalendar;
  private final TrainingCursor start;
  private final LocalDate target;
  private final List<TrainingStep> steps = new ArrayList<>();
  private final List<TrainingPosition> positions;
  private @Nullable List<Feedback> feedbackEntries;
  private long nextCheckpoint;

  TrainingPlanner(
      Series series, History history, BusinessCalendar businessCalendar, TrainingCursor start) {
    this.series = series;
    this.history = history;
    this.businessCalendar = businessCalendar;
    this.start = start;
    this.target = start.target().date();
    this.positions = new ArrayList<>(start.positions());
    this.nextCheckpoint = start.nextCheckpoint();
  }

  TrainingPlan plan(int mostSteps) {
    TrainingReadings readings = new TrainingReadings(series, history, start);
    Optional<TrainingReadings.Selected> next = readings.next();
    while (true) {
      Optional<LocalDate> quiet =
          quietDayBefore(next.map(TrainingReadings.Selected::date).orElse(target));
      boolean complete = quiet.isEmpty() && next.isEmpty();
      if (complete || steps.size() >= mostSteps) {
        return toPlan(complete);
      }
      if (quiet.isPresent()) {
        addQuietDay(quiet.get());
      } else {
        add(next.orElseThrow());
        next = readings.next();
      }
    }
  }

  private Optional<LocalDate> quietDayBefore(LocalDate next) {
    TrainingPosition last = last();
    return last == null
        ? Optional.empty()
        : businessCalendar.firstQuietFrom(last.date().plusDays(1)).filter(next::isAfter);
  }

  /**
   * A quiet day with no reading brought nothing. Left as a gap, its load would be expected later.
   */
  private void addQuietDay(LocalDate date) {
    TrainingPosition last = requireNonNull(last());
    steps.add(
        new TrainingStep(
            date, last.time(), ReadingLabel.QUIET, Map.of(), TrainingStep.Absent.UNCHANGED));
    addPosition(
        new TrainingPosition(
            nextCheckpoint++,
            date,
            last.time(),
            null,
            last.takenAt(),
            last.latestTakenAt(),
            false));
  }

  private void add(TrainingReadings.Selected selected) {
    LocalDate date = selected.date();
    Sample sample = selected.sample();
    TrainingPosition last = last();
    LocalTime time =
        Trigger.of(sample.id()).bringsHistory()
            ? END_OF_DAY
            : businessCalendar.timeOf(sample.takenAt());
    if (last != null && last.date().equals(date)) {
      // A business date's readings can run past midnight, and must still be in order.
      time = time.isBefore(last.time()) ? last.time() : time;
      positions.remove(positions.size() - 1);
    }
    steps.add(stepOf(date, time, sample));
    addPosition(
        new TrainingPosition(
            nextCheckpoint++,
            date,
            time,
            selected.open() ? sample.id() : null,
            sample.takenAt(),
            last == null || sample.takenAt().isAfter(last.latestTakenAt())
                ? sample.takenAt()
                : last.latestTakenAt(),
            TrainingReadings.isJudged(sample)));
  }

  private TrainingStep stepOf(LocalDate date, LocalTime time, Sample sample) {
    ReadingLabel label = labelOf(date, sample);
    if (!series.hasParts()) {
      return new TrainingStep(
          date,
          time,
          label,
          Map.of(TrainingStep.WHOLE, finite(sample.value())),
          TrainingStep.Absent.UNKNOWN);
    }
    GroupValues groups = history.groups(series, date).orElse(new GroupValues(Map.of(), false));
    Map<Long, Double> values = new LinkedHashMap<>();
    groups.values().entrySet().stream()
        .limit(TrainingStep.MAX_GROUPS)
        .forEach(it -> values.put(TrainingStep.idOf(it.getKey()), finite(it.getValue())));
    boolean countsAll =
        groups.whole()
            && groups.values().size() <= TrainingStep.MAX_GROUPS
            && series.metric().unit() == Metric.Unit.COUNT;
    return new TrainingStep(
        date,
        time,
        label,
        values,
        countsAll ? TrainingStep.Absent.ZERO : TrainingStep.Absent.UNKNOWN);
  }

  private ReadingLabel labelOf(LocalDate date, Sample sample) {
    if (feedbackEntries == null) {
      feedbackEntries = history.feedbackEntries(series);
    }
    ReadingLabel label = businessCalendar.isQuiet(date) ? ReadingLabel.QUIET : ReadingLabel.NONE;
    for (Feedback feedback : feedbackEntries) {
      if (feedback.covers(sample.takenAt()) && label != ReadingLabel.REBASELINE) {
        label = feedback.anomalyId() == null ? ReadingLabel.REBASELINE : ReadingLabel.FALSE_ALARM;
      }
    }
    return label;
  }

  private @Nullable TrainingPosition last() {
    return positions.isEmpty() ? null : positions.get(positions.size() - 1);
  }

  /** Before the last few dates, only the last date of each recent week keeps its checkpoint. */
  private void addPosition(TrainingPosition position) {
    positions.add(position);
    LocalDate oldest = position.date().minusWeeks(WEEKS_OF_CHECKPOINTS);
    for (int index = positions.size() - DAILY_CHECKPOINTS - 1; index >= 0; index--) {
      LocalDate date = positions.get(index).date();
      if (date.isBefore(oldest) || weekOf(date) == weekOf(positions.get(index + 1).date())) {
        positions.remove(index);
      }
    }
  }

  private static long weekOf(LocalDate date) {
    return Math.floorDiv(date.toEpochDay(), 7);
  }

  /** Far from the target, only the checkpoint that the next slice starts from is worth saving. */
  private TrainingPlan toPlan(boolean complete) {
    LocalDate near = target.minusWeeks(WEEKS_OF_CHECKPOINTS);
    while (!complete && positions.size() > 1 && positions.get(0).date().isBefore(near)) {
      positions.remove(0);
    }
    return new TrainingPlan(
        new TrainingSlice(
            MetricKind.of(series.metric()),
            start.last().map(TrainingPosition::checkpoint).orElse(null),
            steps,
            positions.stream()
                .collect(toMap(TrainingPosition::date, TrainingPosition::checkpoint))),
        start.at(List.copyOf(positions), nextCheckpoint),
        complete);
  }

  private static double finite(Ratio value) {
    return Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value.toDecimal().doubleValue()));
  }
}
