package io.plimsoll.core.learning.math;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;

/** A short immutable row of numbers, unboxed to keep a learner small and quick. */
public final class DoubleVector {
  public static final DoubleVector NONE = new DoubleVector(new double[0]);

  private final double[] values;

  private DoubleVector(double[] values) {
    this.values = values;
  }

  public static DoubleVector zeros(int size) {
    return new DoubleVector(new double[size]);
  }

  public static DoubleVector of(int size, IntToDoubleFunction valueAt) {
    double[] values = new double[size];
    for (int index = 0; index < size; index++) {
      values[index] = valueAt.applyAsDouble(index);
    }
    return new DoubleVector(values);
  }

  public int size() {
    return values.length;
  }

  public boolean isEmpty() {
    return values.length == 0;
  }

  public double get(int index) {
    return values[index];
  }

  public DoubleVector with(int index, double value) {
    double[] changed = values.clone();
    changed[index] = value;
    return new DoubleVector(changed);
  }

  public DoubleVector plus(double value) {
    double[] longer = Arrays.copyOf(values, values.length + 1);
    longer[values.length] = value;
    return new DoubleVector(longer);
  }

  /** The newest so many, or all if there are fewer. */
  public DoubleVector last(int count) {
    return count >= values.length
        ? this
        : new DoubleVector(Arrays.copyOfRange(values, values.length - count, values.length));
  }

  public DoubleVector map(DoubleUnaryOperator change) {
    return of(values.length, index -> change.applyAsDouble(values[index]));
  }

  /** The mean; 0 of no numbers. */
  public double mean() {
    double mean = 0;
    for (double value : values) {
      mean += value / values.length;
    }
    return mean;
  }

  public double median() {
    return quantile(0.5);
  }

  /** Interpolates between neighbours; 0 of no numbers. */
  public double quantile(double share) {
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
  public DoubleVector towards(int index, double target, double gain) {
    return with(index, values[index] + gain * (target - values[index]));
  }

  public List<Float> floats() {
    return Arrays.stream(values).mapToObj(value -> (float) value).toList();
  }

  /** The least span that holds these numbers and one more. */
  public NumberInterval span(double other) {
    double min = other;
    double max = other;
    for (double value : values) {
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    return new NumberInterval(min, max);
  }
}
