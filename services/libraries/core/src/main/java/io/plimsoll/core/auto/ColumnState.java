package io.plimsoll.core.auto;

import io.plimsoll.core.columns.ColumnRequest;
import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code auto} needs of a table's columns at every reading. Their history is kept apart.
 *
 * @param basis how its days were cut; under another, the history starts anew
 * @param newest the newest day that was summarised
 * @param newestRows that day's
 * @param report what is wrong with the newest days
 */
public record ColumnState(
    String basis,
    LocalDate newest,
    long newestRows,
    Map<String, Boolean> categories,
    ColumnReport report) {
  public static final ColumnState NONE =
      new ColumnState("", LocalDate.EPOCH, 0, Map.of(), ColumnReport.NONE);

  /**
   * How the next reading is to choose its days.
   *
   * @param asked whether a load or a person wants it, in which case rows may have been replaced by
   *     as many others
   */
  public ColumnRequest requestFor(
      @Nullable TableState table, AutoSettings settings, boolean asked) {
    if (table == null) {
      return new ColumnRequest(
          settings.dayEndsAt(), null, LocalDate.EPOCH, 0, settings.excludedColumns(), Map.of());
    }
    ColumnRequest.Grouping grouping = groupingOf(table, settings);
    boolean again =
        !report.details().isEmpty() || (asked && grouping != ColumnRequest.Grouping.ENDED_DAYS);
    return new ColumnRequest(
        table.boundary().hour(),
        grouping,
        basis.equals(basisOf(table)) ? newest : LocalDate.EPOCH,
        again ? -1 : newestRows,
        settings.excludedColumns(),
        categories);
  }

  /**
   * A faulty day is summarised at every reading, so one that no longer is has gone or been
   * excluded.
   */
  public ColumnState withoutDetails() {
    return new ColumnState(basis, newest, newestRows, categories, report.without(it -> true));
  }

  static String basisOf(TableState table) {
    return table.shape() == TableState.Shape.DATED
        ? basisOf(table.timeColumn(), table.boundary().hour())
        : basisOf(null, 0);
  }

  static String basisOf(@Nullable String timeColumn, int dayEndHour) {
    return timeColumn == null ? "snapshots" : dayEndHour + " " + timeColumn;
  }

  private static ColumnRequest.Grouping groupingOf(TableState table, AutoSettings settings) {
    if (table.shape() != TableState.Shape.DATED) {
      return ColumnRequest.Grouping.SNAPSHOTS;
    }
    return settings.kind() == AutoSettings.Kind.STREAM
            || table.stream().isStream(table.counts().days().navigableKeySet())
        ? ColumnRequest.Grouping.ENDED_DAYS
        : ColumnRequest.Grouping.DAYS;
  }
}
