package io.plimsoll.datastores.aggregates.columns;

import java.util.List;
import java.util.NavigableMap;
import java.util.Set;

/** Looks a number up among ranges, in SQL that halves them with each comparison. */
final class StepFunction {
  private StepFunction() {}

  /** Each value holds from its key up to the next. The first also holds before its key. */
  static String sql(String number, NavigableMap<Long, String> steps) {
    if (Set.copyOf(steps.values()).size() == 1) {
      return steps.firstEntry().getValue();
    }
    long middle = List.copyOf(steps.keySet()).get(steps.size() / 2);
    return "CASE WHEN %s < %s THEN %s ELSE %s END"
        .formatted(
            number,
            middle,
            sql(number, steps.headMap(middle, false)),
            sql(number, steps.tailMap(middle, true)));
  }
}
