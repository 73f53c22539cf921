package io.plimsoll.acceptance.benchmarks;

/** Some work beside the least that it could cost, both measured in the same run. */
record BenchmarkResult(String work, String floor, String measured, String target, boolean met)
    implements Result {
  @Override
  public boolean missesTarget() {
    return !met;
  }

  @Override
  public String tableRow() {
    return "| %s | %s | %s | %s%s |".formatted(work, floor, measured, target, met ? "" : MISSED);
  }
}
