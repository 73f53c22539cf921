package io.plimsoll.catalog.containers;

import io.plimsoll.core.columns.ColumnMoves;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How far each of a container's columns moved on each day, in the API.
 *
 * @param columns those that any of the days has, by name
 * @param days oldest first
 * @param notes what was passed over, capped or sampled at the last reading
 */
public record ColumnMap(List<String> columns, List<DayMoves> days, List<String> notes) {
  /** Stands for every larger move, since JSON has no infinity. */
  private static final double LARGEST = 1_000;

  /**
   * One day.
   *
   * @param moves by column: 0 is as usual, and more than 1 is beyond a limit
   */
  public record DayMoves(LocalDate day, Map<String, Double> moves) {
    /** Rounds up, so that what is beyond a limit stays so. */
    static DayMoves of(ColumnMoves day) {
      Map<String, Double> moves = new TreeMap<>();
      day.byColumn()
          .forEach(
              (column, move) -> {
                if (!move.isNaN()) {
                  moves.put(
                      column,
                      BigDecimal.valueOf(Math.min(Math.abs(move), LARGEST))
                          .setScale(2, RoundingMode.CEILING)
                          .doubleValue());
                }
              });
      return new DayMoves(day.day(), moves);
    }
  }

  static ColumnMap of(List<DayMoves> days, List<String> notes) {
    return new ColumnMap(
        days.stream()
            .flatMap(it -> it.moves().keySet().stream())
            .distinct()
            .sorted(String.CASE_INSENSITIVE_ORDER)
            .toList(),
        days,
        notes);
  }
}
