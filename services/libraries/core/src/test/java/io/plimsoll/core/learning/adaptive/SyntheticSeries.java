package io.plimsoll.core.learning.adaptive;

import io.plimsoll.core.learning.Forecast;
import io.plimsoll.core.learning.MetricKind;
import io.plimsoll.core.learning.Observation;
import io.plimsoll.core.learning.ReadingLabel;
import io.plimsoll.core.learning.Sensitivity;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;

/** A made-up table whose readings are judged and then learned, as in service. Day 0 is a Monday. */
final class SyntheticSeries {
  static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 8);
  static final LocalTime MORNING = LocalTime.of(6, 0);

  private final Random random;
  private final List<Integer> alarms = new ArrayList<>();
  private AdaptiveLearner learner;
  private double total = 1_000_000;

  SyntheticSeries(long seed) {
    this(seed, MetricKind.COUNT, Sensitivity.DEFAULT);
  }

  SyntheticSeries(long seed, MetricKind kind, Sensitivity sensitivity) {
    random = new Random(seed * 7919);
    learner = AdaptiveLearner.start(sensitivity, kind);
  }

  static LocalDate date(int day) {
    return FIRST_DAY.plusDays(day);
  }

  static boolean isWeekend(int day) {
    return day % 7 >= 5;
  }

  /** A whole number that is off by up to this part of itself. */
  double about(double size, double part) {
    return Math.rint(size * (1 + part * (2 * random.nextDouble() - 1)));
  }

  /** An ordinary day's orders: fewer at the weekend. */
  double orders(int day) {
    return about(isWeekend(day) ? 7_000 : 10_000, 0.06);
  }

  /** Adds rows on each day from {@code first} to before {@code end}. */
  SyntheticSeries grow(int first, int end, IntToDoubleFunction rows) {
    for (int day = first; day < end; day++) {
      add(day, MORNING, rows.applyAsDouble(day), ReadingLabel.NONE);
    }
    return this;
  }

  /** Replaces the value on each day from {@code first} to before {@code end}. */
  SyntheticSeries replace(int first, int end, IntToDoubleFunction value) {
    for (int day = first; day < end; day++) {
      read(day, MORNING, value.applyAsDouble(day), ReadingLabel.NONE);
    }
    return this;
  }

  void add(int day, LocalTime time, double rows, ReadingLabel label) {
    read(day, time, total + rows, label);
  }

  void read(int day, LocalTime time, double value, ReadingLabel label) {
    if (learner.forecast(date(day), time) instanceof Forecast.Band band && !band.contains(value)) {
      alarms.add(day);
    }
    learner = learner.learn(new Observation(date(day), time, value, label));
    total = value;
  }

  Forecast.Band band(int day) {
    return (Forecast.Band) learner.forecast(date(day), MORNING);
  }

  /** The day of each reading that alarmed. */
  List<Integer> alarms() {
    return alarms;
  }

  AdaptiveLearner learner() {
    return learner;
  }

  double total() {
    return total;
  }
}
