package io.plimsoll.core.forecasts;

import static java.util.stream.Collectors.toMap;

import io.plimsoll.core.adaptive.Mark;
import io.plimsoll.core.adaptive.MetricKind;
import io.plimsoll.core.adaptive.Observation;
import io.plimsoll.core.adaptive.Sensitivity;
import io.plimsoll.core.history.Almanac;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.history.Day;
import io.plimsoll.core.history.History;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Remark;
import io.plimsoll.core.history.Sample;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.history.Window;
import io.plimsoll.core.scans.Measurement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;

/**
 * Chooses the readings from which one reading of a series is forecast: the last of each business
 * date up to its own, and for recent dates every one that was judged. Where a study starts moves in
 * steps, so that it is nearly always the previous one with a reading added.
 */
public final class Studies {
  private static final int DATES = 400;
  private static final int DATES_OF_GROUPS = 120;
  private static final int WHOLE_DAYS = 28;
  private static final int STEP_DAYS = 7;
  private static final int SECONDS_IN_DAY = 86_400;

  /** Of readings that come faster, the first in each span of so many seconds is enough. */
  private static final int SLOT_SECONDS = 300;

  /** A count that was brought in is its day's total, whatever time it is filed under. */
  private static final LocalTime END_OF_DAY = LocalTime.of(23, 59, 59);

  private final Series series;
  private final Sensitivity sensitivity;
  private final Measurement measurement;
  private final History history;
  private final List<Remark> remarks;
  private final Day today;
  private final ZoneRules zone;

  public Studies(Series series, Sensitivity sensitivity, Measurement measurement, History history) {
    this.series = series;
    this.sensitivity = sensitivity;
    this.measurement = measurement;
    this.history = history;
    this.zone = measurement.almanac().zone().getRules();
    this.remarks = history.remarks(series);
    this.today = measurement.moment().day(Calendar.BUSINESS_DATE);
  }

  Study ofWhole(SettledDates settled) {
    LocalDate wholeFrom = step(today.date().minusDays(WHOLE_DAYS));
    NavigableMap<LocalDate, Window> dates = history.newestThrough(series, today, DATES);
    if (dates.size() == DATES) {
      dates = dates.tailMap(step(dates.firstKey().plusDays(STEP_DAYS)), true);
    }
    List<Observation> observations = new ArrayList<>(DATES);
    Sample newest = null;
    for (Map.Entry<LocalDate, Window> day : dates.entrySet()) {
      LocalDate date = day.getKey();
      Window window = day.getValue();
      boolean whole = window.count() > 1 && !date.isBefore(wholeFrom);
      boolean settles = !whole && date.isBefore(today.date());
      Observation known = settles ? settled.at(observations.size(), window) : null;
      if (known != null) {
        observations.add(known);
        newest = window.last();
        continue;
      }
      LocalTime earliest = LocalTime.MIN;
      for (Sample sample :
          chosen(date, whole ? history.samples(series, today.on(date)) : List.of(window.last()))) {
        // Friday's load can come after Saturday's cycle, whose count would then read as a fall.
        boolean ofCycle = Trigger.CYCLE.caused(sample.id());
        if (ofCycle && newest != null && sample.takenAt().isBefore(newest.takenAt())) {
          continue;
        }
        Observation observation = observation(date, sample, sample.value(), earliest);
        if (settles && !ofCycle) {
          settled.note(observations.size(), window, observation);
        }
        observations.add(observation);
        earliest = observation.time();
        newest = sample;
      }
    }
    return study(observations);
  }

  /** Each group's study starts on the date when it first appears. */
  public Map<String, Study> ofGroups(Set<String> keys) {
    Map<String, List<Observation>> byKey = new HashMap<>();
    history
        .newestThrough(series, today.minusDays(1), DATES_OF_GROUPS)
        .forEach(
            (date, window) ->
                history
                    .groups(series, date)
                    .ifPresent(
                        groups -> {
                          for (String key : keys) {
                            if (byKey.containsKey(key) || groups.values().containsKey(key)) {
                              groups
                                  .valueOf(key, series.metric())
                                  .ifPresent(
                                      value ->
                                          byKey
                                              .computeIfAbsent(key, unseen -> new ArrayList<>())
                                              .add(
                                                  observation(
                                                      date, window.last(), value, LocalTime.MIN)));
                            }
                          }
                        }));
    return keys.stream()
        .collect(toMap(key -> key, key -> study(byKey.getOrDefault(key, List.of()))));
  }

  /** The reading that is being judged, as the next observation of a study. */
  public Observation next(Study study, Ratio value) {
    LocalTime earliest =
        study
            .latest()
            .filter(it -> it.day().equals(today.date()))
            .map(Observation::time)
            .orElse(LocalTime.MIN);
    return observation(
        today.date(),
        new Sample(measurement.scan().identity(), measurement.reading().takenAt(), value),
        value,
        earliest);
  }

  /**
   * The cycle's or a profile's count may come before the day's load, so it counts only where it
   * ends a day.
   */
  private List<Sample> chosen(LocalDate date, List<Sample> samples) {
    boolean over = date.isBefore(today.date());
    if (over && samples.size() == 1) {
      return samples;
    }
    List<Sample> chosen = new ArrayList<>();
    long previousSlot = Long.MIN_VALUE;
    for (int index = 0; index < samples.size(); index++) {
      Sample sample = samples.get(index);
      long slot = sample.takenAt().getEpochSecond() / SLOT_SECONDS;
      boolean last = index == samples.size() - 1;
      boolean known = over || !sample.takenAt().isAfter(measurement.reading().takenAt());
      if ((over && last)
          || (known && Trigger.of(sample.id()).judges() && (last || slot != previousSlot))) {
        chosen.add(sample);
        previousSlot = slot;
      }
    }
    return chosen;
  }

  /** A business date's readings can run past midnight, and must still be in order. */
  private Observation observation(LocalDate date, Sample sample, Ratio value, LocalTime earliest) {
    Almanac almanac = measurement.almanac();
    LocalTime time =
        Trigger.of(sample.id()).bringsHistory() ? END_OF_DAY : timeOfDay(sample.takenAt());
    Mark mark = almanac.isQuiet(date) ? Mark.QUIET : Mark.NONE;
    for (Remark remark : remarks) {
      if (remark.covers(sample.takenAt()) && mark != Mark.REBASELINE) {
        mark = remark.anomalyId() == null ? Mark.REBASELINE : Mark.FALSE_ALARM;
      }
    }
    double number =
        Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, value.toDecimal().doubleValue()));
    return new Observation(date, time.isBefore(earliest) ? earliest : time, number, mark);
  }

  private LocalTime timeOfDay(Instant time) {
    long second = time.getEpochSecond() + zone.getOffset(time).getTotalSeconds();
    return LocalTime.ofSecondOfDay(Math.floorMod(second, SECONDS_IN_DAY));
  }

  private Study study(List<Observation> observations) {
    MetricKind kind =
        switch (series.metric().unit()) {
          case COUNT -> MetricKind.COUNT;
          case SHARE -> MetricKind.SHARE;
          case NUMBER ->
              series.metric() == Metric.SIZE_BYTES ? MetricKind.COUNT : MetricKind.NUMBER;
        };
    return new Study(
        kind,
        sensitivity,
        measurement.almanac().quiet().isEmpty() ? observations : withQuietDays(observations));
  }

  /**
   * A quiet day with no reading brought nothing. Left as a gap, its load would be expected later.
   */
  private List<Observation> withQuietDays(List<Observation> observations) {
    List<Observation> filled = new ArrayList<>();
    for (int index = 0; index < observations.size(); index++) {
      Observation known = observations.get(index);
      LocalDate next =
          index + 1 < observations.size() ? observations.get(index + 1).day() : today.date();
      filled.add(known);
      for (LocalDate day = known.day().plusDays(1); day.isBefore(next); day = day.plusDays(1)) {
        if (measurement.almanac().isQuiet(day)) {
          filled.add(new Observation(day, known.time(), known.value(), Mark.QUIET));
        }
      }
    }
    return filled;
  }

  private static LocalDate step(LocalDate date) {
    return date.minusDays(Math.floorMod(date.toEpochDay(), STEP_DAYS));
  }
}
