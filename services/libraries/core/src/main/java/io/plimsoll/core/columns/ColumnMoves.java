package io.plimsoll.core.columns;

import java.time.LocalDate;
import java.util.Map;

/**
 * How far each column moved on one day.
 *
 * @param byColumn 0 is as usual, and more than 1 is beyond a limit. A column that could not be
 *     judged is absent.
 * @param even whether it has hours or segments, and each had its usual share of the rows
 */
public record ColumnMoves(LocalDate day, Map<String, Double> byColumn, boolean even) {}
