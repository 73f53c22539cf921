package io.plimsoll.core.columns;

import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far each column moved on one day.
 *
 * @param byColumn 0 is as usual, and more than 1 is beyond a limit. A column that could not be
 *     judged is absent.
 * @param even whether it has hours or segments, and each had its usual share of the rows; null if
 *     it had no day to be compared with
 */
public record ColumnMoves(LocalDate day, Map<String, Double> byColumn, @Nullable Boolean even) {}
