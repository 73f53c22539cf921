package io.plimsoll.core.columns;

import java.time.LocalDate;
import java.util.Map;

/**
 * How far each column moved on one day.
 *
 * @param byColumn 0 is as usual, and more than 1 is beyond a limit. A column that could not be
 *     judged is absent.
 */
public record ColumnMoves(LocalDate day, Map<String, Double> byColumn) {}
