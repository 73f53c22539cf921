package io.plimsoll.acceptance.benchmarks;

import java.util.OptionalDouble;

/** One measured number, in the same unit as its target. */
record Figure(String name, double value, String unit, OptionalDouble target) implements Result {
  static Figure of(String name, double value, String unit) {
    return new Figure(name, value, unit, OptionalDouble.empty());
  }

  Figure under(double limit) {
    return new Figure(name, value, unit, OptionalDouble.of(limit));
  }

  @Override
  public boolean missesTarget() {
    return target.isPresent() && value >= target.getAsDouble();
  }

  @Override
  public String tableRow() {
    return Result.text(
        "| %s | " + (value < 100 ? "%,.1f" : "%,.0f") + " %s | %s%s |",
        name,
        value,
        unit,
        target.isEmpty() ? "" : Result.text("under %,.0f %s", target.getAsDouble(), unit),
        missesTarget() ? MISSED : "");
  }
}
