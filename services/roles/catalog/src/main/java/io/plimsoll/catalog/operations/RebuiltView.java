package io.plimsoll.catalog.operations;

import io.plimsoll.core.auto.RebuiltTotals;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ValueSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a backfill put into one container's history, in the API.
 *
 * @param warning why those days may mislead, or why there are none
 */
public record RebuiltView(
    int days, @Nullable String firstDay, @Nullable String lastDay, @Nullable String warning) {
  /** Empty unless the reading ended a backfill that succeeded. */
  static Optional<RebuiltView> of(Reading reading) {
    return reading
        .valueOf(Series.ROW_COUNT)
        .filter(count -> count.source() == ValueSource.REBUILT)
        .map(count -> reading.valueOf(RebuiltTotals.DAYS_ONLY).orElse(count).breakdown().kept())
        .map(
            days ->
                new RebuiltView(
                    days.size(),
                    days.isEmpty() ? null : days.get(0).key(),
                    days.isEmpty() ? null : days.get(days.size() - 1).key(),
                    reading.gapOf(Series.ROW_COUNT).map(Gap::reason).orElse(null)));
  }
}
