package io.plimsoll.acceptance.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** How long something took each time. */
final class Timings {
  private final List<Long> nanos = new ArrayList<>();

  <T> T time(Supplier<T> action) {
    long start = System.nanoTime();
    T result = action.get();
    nanos.add(System.nanoTime() - start);
    return result;
  }

  void addAll(List<Long> moreNanos) {
    nanos.addAll(moreNanos);
  }

  /** By nearest rank, so it is always one of the times measured. */
  double millisAt(int percentile) {
    int rank = (percentile * nanos.size() + 99) / 100;
    return nanos.stream().sorted().toList().get(rank - 1) / 1e6;
  }
}
