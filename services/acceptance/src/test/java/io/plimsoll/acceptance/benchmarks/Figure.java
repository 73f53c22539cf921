package io.plimsoll.acceptance.benchmarks;

import java.util.Locale;
import java.util.OptionalDouble;

/** One measured number, in the same unit as its target. */
record Figure(String name, double value, String unit, OptionalDouble target) {
  static Figure of(String name, double value, String unit) {
    return new Figure(name, value, unit, OptionalDouble.empty());
  }

  Figure under(double limit) {
    return new Figure(name, value, unit, OptionalDouble.of(limit));
  }

  boolean missesTarget() {
    return target.isPresent() && value >= target.getAsDouble();
  }

  String tableRow() {
    String goal =
        target.isEmpty()
            ? ""
            : String.format(Locale.ROOT, "under %,.0f %s", target.getAsDouble(), unit);
    return String.format(
        Locale.ROOT,
        "| %s | %,.1f %s | %s%s |",
        name,
        value,
        unit,
        goal,
        missesTarget() ? ": MISSED" : "");
  }
}
