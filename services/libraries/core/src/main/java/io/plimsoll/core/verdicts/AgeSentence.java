package io.plimsoll.core.verdicts;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.checks.Range;
import io.plimsoll.core.input.Durations;
import io.plimsoll.core.scans.MeasuredValue;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Says in one plain sentence how old a container is, how that is known, and what was expected. */
final class AgeSentence {
  private static final int ALL_UNITS = 5;

  private AgeSentence() {}

  static String of(String container, MeasuredValue measured, Instant takenAt, Range limits) {
    long age = measured.decimal().longValue();
    long limit = requireNonNullElse(limits.max(), BigDecimal.ZERO).longValue();
    // Two units are enough, unless they would hide that the age is over the limit.
    boolean hidden = age > limit && Durations.compact(age, 2).equals(Durations.compact(limit, 2));
    long ahead = measured.leftOut();
    return "%s was last modified %s ago (%s, by %s%s); expected at most %s."
        .formatted(
            container,
            Durations.compact(age, hidden ? ALL_UNITS : 2),
            takenAt.minusMillis(age).truncatedTo(ChronoUnit.SECONDS),
            sourceOf(measured),
            ahead == 0
                ? ""
                : ", leaving out %d %s over five minutes ahead"
                    .formatted(ahead, ahead == 1 ? "value" : "values"),
            Durations.compact(limit, ALL_UNITS));
  }

  private static String sourceOf(MeasuredValue measured) {
    return switch (measured.source()) {
      case FRESHNESS_COLUMN -> "its freshness_column";
      case FILE_TIME -> "its newest file time";
      case LOAD_EVENT -> "its last load event";
      case EXACT, ESTIMATE, REPORTED, IMPORTED, REBUILT -> measured.source().label();
    };
  }
}
