package io.plimsoll.core.auto;

import io.plimsoll.core.auto.guards.DayCounts;
import io.plimsoll.core.auto.rhythm.DayBoundary;
import io.plimsoll.core.columns.Categories;
import io.plimsoll.core.columns.ColumnMoves;
import io.plimsoll.core.columns.ColumnRequest;
import io.plimsoll.core.columns.ColumnSummary;
import io.plimsoll.core.columns.DayProfile;
import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfiledDays;
import io.plimsoll.core.columns.Statistic;
import io.plimsoll.core.columns.measures.ColumnHistory;
import io.plimsoll.core.columns.measures.DayComparison;
import io.plimsoll.core.columns.measures.DetailContext;
import io.plimsoll.core.containers.TimeColumns;
import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.learning.Sensitivity;
import io.plimsoll.core.timeline.Timeline;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Chooses the days whose columns are to be summarised, and takes their summaries in. */
public final class ColumnTracker {
  /**
   * The days that a live reading asks for at most: the newest, and those that it is compared with.
   */
  public static final int LIVE_DAYS = ColumnHistory.DAYS + 2;

  /** One day, as it was judged. */
  public record JudgedDay(ColumnMoves moves, ColumnReport report) {}

  /** What a reading leads to. */
  public record Step(ColumnState state, ColumnHistory history, List<JudgedDay> days) {}

  private ColumnTracker() {}

  /** Empty if no day is new. */
  public static Optional<ProfileQuery> queryFor(
      ColumnRequest request, Timeline timeline, LocalDateTime now, int mostDays) {
    String column = timeline.timeColumn();
    boolean snapshots =
        column == null
            || request.grouping() == ColumnRequest.Grouping.SNAPSHOTS
            || (request.grouping() == null
                && TimeColumns.Hint.of(column) == TimeColumns.Hint.CHANGE);
    LocalDate today = now.toLocalDate();
    NavigableMap<LocalDate, Long> days = new TreeMap<>(Map.of(today, timeline.total()));
    int hour = 0;
    if (!snapshots) {
      Integer given = request.dayEndHour();
      hour = given != null ? given : DayBoundary.MIDNIGHT.after(timeline, now).hour();
      days =
          new TreeMap<>(
              DayBoundary.MIDNIGHT.at(hour).applyTo(timeline, today).days().headMap(today, true));
    }
    if (request.grouping() == ColumnRequest.Grouping.ENDED_DAYS) {
      days.pollLastEntry();
    }
    days.headMap(request.newest()).clear();
    days.remove(request.newest(), request.newestRows());
    days.values().removeIf(rows -> rows <= 0);
    while (days.size() > mostDays) {
      days.pollFirstEntry();
    }
    return days.isEmpty() || request.excluded().contains("*")
        ? Optional.empty()
        : Optional.of(
            new ProfileQuery(
                snapshots ? null : column, days, hour, request.excluded(), request.categories()));
  }

  /**
   * Judges each complete day by those before it.
   *
   * @param table as the same reading has left it
   */
  public static Step step(
      ColumnState known,
      ColumnHistory history,
      TableState table,
      ProfiledDays profiled,
      Sensitivity sensitivity,
      BusinessCalendar calendar) {
    ProfileQuery query = profiled.query();
    String basis = ColumnState.basisOf(table);
    boolean continues = known.basis().equals(basis);
    ColumnState state = continues ? known : ColumnState.NONE;
    ColumnHistory days = continues ? history : ColumnHistory.NONE;
    List<JudgedDay> judged = new ArrayList<>();
    if (!basis.equals(ColumnState.basisOf(query.timeColumn(), query.dayEndHour()))) {
      return new Step(state, days, judged);
    }
    // At a first reading, all but the newest day are the past.
    boolean reportsAll = !days.days().isEmpty();
    DetailContext context = new DetailContext(query.dayEndHour(), profiled.result());
    ColumnReport report = ColumnReport.NONE;
    List<DayProfile> complete =
        profiled.result().days().stream()
            .filter(it -> query.timeColumn() == null || !it.day().isAfter(table.counts().newest()))
            .toList();
    for (DayProfile day : complete) {
      long rows = query.days().getOrDefault(day.day(), day.rows());
      // Rows are updated as they age, so a new day is held against others as they were when new.
      if (day.day().equals(state.newest())
          && rows == state.newestRows()
          && complete.get(complete.size() - 1).day().isAfter(day.day())) {
        continue;
      }
      ColumnReport ofDay = ColumnReport.NONE;
      if (!calendar.isQuiet(day.day())) {
        DayComparison comparison = days.compare(day, rows, sensitivity);
        ofDay =
            new ColumnReport(
                comparison.details(context), comparison.isEven() ? Set.of(day.day()) : Set.of());
        judged.add(new JudgedDay(comparison.byColumn(), ofDay));
        days = days.plus(comparison.asPast());
      }
      // A day that has been reported is done with, once a newer one comes.
      boolean keepsEarlier = reportsAll && state.newest().isAfter(known.newest());
      report = keepsEarlier ? ofDay.plus(report) : ofDay;
      state = new ColumnState(basis, day.day(), rows, categoriesOf(day, state), report);
    }
    boolean isRecent =
        state.newest().plusDays(DayCounts.DORMANT_DAYS).isAfter(calendar.dateOf(table.readAt()));
    return new Step(isRecent ? state : state.withoutDetails(), days, judged);
  }

  /**
   * A column that is no category is looked at again, since it may have had too few rows to tell.
   */
  private static Map<String, Boolean> categoriesOf(DayProfile day, ColumnState before) {
    Map<String, Boolean> categories = new TreeMap<>();
    for (ColumnSummary column : day.columns()) {
      boolean hasTold = column.get(Statistic.DISTINCT) > Categories.MOST_NUMBERS;
      if (column.values() != null || hasTold || before.categories().containsKey(column.name())) {
        categories.put(column.name(), column.values() != null);
      }
    }
    return categories;
  }
}
