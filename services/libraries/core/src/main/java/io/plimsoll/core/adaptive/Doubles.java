package io.plimsoll.core.adaptive;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;

/** A short immutable row of numbers, unboxed to keep a learner small and quick. */
final class Doubles {
  static final Doubles NONE = new Doubles(new double[0]);

  private final double[] values;

  private Doubles(double[] values) {
    this.values = values;
  }

  static Doubles zeros(int size) {
    return new Doubles(new double[size]);
  }

  static Doubles of(int size, IntToDoubleFunction valueAt) {
    double[] values = new double[size];
    for (int index = 0; index < size; index++) {
      values[index] = valueAt.applyAsDouble(index);
    }
    return new Doubles(values);
  }

  int size() {
    return values.length;
  }

  boolean isEmpty() {
    return values.length == 0;
  }

  double get(int index) {
    return values[index];
  }

  Doubles with(int index, double value) {
    double[] changed = values.clone();
    changed[index] = value;
    return new Doubles(changed);
  }

  Doubles plus(double value) {
    double[] longer = Arrays.copyOf(values, values.length + 1);
    longer[values.length] = value;
    return new Doubles(longer);
  }

  /** The newest so many, or all if there are fewer. */
  Doubles last(int count) {
    return count >= values.length
        ? this
        : new Doubles(Arrays.copyOfRange(values, values.length - count, values.length));
  }

  Doubles map(DoubleUnaryOperator change) {
    return of(values.length, index -> change.applyAsDouble(values[index]));
  }

  /** The mean; 0 of no numbers. */
  double mean() {
    double mean = 0;
    for (double value : values) {
      mean += value / values.length;
    }
    return mean;
  }

  double median() {
    return quantile(0.5);
  }

  /** Interpolates between neighbours; 0 of no numbers. */
  double quantile(double share) {
    if (isEmpty()) {
      return 0;
    }
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    double place = share * (sorted.length - 1);
    double below = sorted[(int) place];
    return below + (place - (int) place) * (sorted[(int) Math.ceil(place)] - below);
  }

  /** Moves one number part of the way to a target. */
  Doubles towards(int index, double target, double gain) {
    return with(index, values[index] + gain * (target - values[index]));
  }

  List<Float> floats() {
    return Arrays.stream(values).mapToObj(value -> (float) value).toList();
  }

  /** The least span that holds these numbers and one more. */
  Span span(double other) {
    double min = other;
    double max = other;
    for (double value : values) {
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    return new Span(min, max);
  }
}
