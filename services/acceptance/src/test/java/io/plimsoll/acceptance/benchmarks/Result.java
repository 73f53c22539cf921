package io.plimsoll.acceptance.benchmarks;

import java.util.Locale;

/** One row of what a benchmark prints. */
sealed interface Result permits BenchmarkResult, Figure {
  String MISSED = ": **missed**";

  boolean missesTarget();

  String tableRow();

  /** Formats alike in every locale. */
  static String text(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
