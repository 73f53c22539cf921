package io.plimsoll.acceptance.benchmarks;

/** How much of its full workload a benchmark takes. Less is for trials, and proves no target. */
record WorkloadSize(int percent) {
  static final WorkloadSize FULL = new WorkloadSize(100);

  int of(int full) {
    return (int) Math.max(1, (long) full * percent / 100);
  }
}
