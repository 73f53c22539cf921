package io.plimsoll.core.columns;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/**
 * What a {@link ProfileQuery} found. If it failed, it has no days and a note that says why.
 *
 * @param days oldest first; one without rows is left out
 * @param notes sentences on what was passed over, capped or sampled, or was costly
 * @param sql the statements that were run
 * @param rowsSql for each of the newest seven days, a SELECT of its rows that ends in a condition,
 *     so that {@code AND} can follow
 * @param columnSql by name, each summarised column's expression in such a SELECT
 */
public record ProfileResult(
    List<DayProfile> days,
    List<String> notes,
    String sql,
    Map<LocalDate, String> rowsSql,
    Map<String, String> columnSql) {
  public static ProfileResult failed(String reason) {
    return new ProfileResult(List.of(), List.of(reason), "", Map.of(), Map.of());
  }
}
