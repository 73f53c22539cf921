package io.plimsoll.measurer.planner;

import io.plimsoll.core.auto.AutoSettings;
import io.plimsoll.core.auto.ColumnState;
import io.plimsoll.core.auto.RebuiltTotals;
import io.plimsoll.core.auto.TableState;
import io.plimsoll.core.auto.guards.DayCounts;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.commands.BackfillRequest;
import io.plimsoll.core.commands.Command;
import io.plimsoll.core.commands.DueScan;
import io.plimsoll.core.commands.RebaselineRequest;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.CountSource;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.timeline.TimelineRequest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a command reads its container's rows by day.
 *
 * @param known null before the first such reading
 * @param request null if only load events tell of the container
 */
record TablePlan(
    AutoSettings settings, @Nullable StoredTable known, @Nullable TimelineRequest request) {
  /**
   * Empty unless the command judges an {@code auto} check, rebuilds history, or judges limits that
   * were learned for the row count of a table with a time column. Totals that were rebuilt from
   * that column are not what a reading would have seen, so such a table is judged by its days too.
   */
  static Optional<TablePlan> of(
      Command command,
      Monitor monitor,
      DatastoreKind datastore,
      Supplier<Optional<StoredTable>> stored,
      Instant now) {
    ContainerSettings settings = monitor.settings();
    List<Check> checks =
        command instanceof RebaselineRequest ? List.of() : command.checksOf(monitor);
    boolean fromLoads = settings.comesFromLoads(Series.ROW_COUNT, datastore);
    boolean backfills =
        command instanceof BackfillRequest
            && monitor.canBeBackfilled()
            && datastore != DatastoreKind.PUSH;
    Optional<Check> ownAuto = checks.stream().filter(Check::isAuto).findFirst();
    List<Check> learned =
        checks.stream()
            .filter(
                it ->
                    it.assertion().series().equals(Series.ROW_COUNT)
                        && (it.assertion().isDynamic() || it.learner() != null))
            .toList();
    boolean mayBeRebuilt =
        !learned.isEmpty()
            && !fromLoads
            && settings.count() == CountSource.EXACT
            && settings.columnOfHistory() != null;
    if (!backfills && ownAuto.isEmpty() && !mayBeRebuilt) {
      return Optional.empty();
    }
    StoredTable known = stored.get().orElse(null);
    boolean named =
        settings.timeColumn() != null
            && learned.stream().anyMatch(it -> it.assertion().isDynamic());
    if (!backfills && ownAuto.isEmpty() && known == null && !named) {
      return Optional.empty();
    }
    Optional<Check> auto = ownAuto.or(monitor::autoCheck);
    AutoSettings given =
        auto.map(it -> AutoSettings.of(it.assertion().series())).orElse(AutoSettings.NONE);
    TimelineRequest request =
        TableState.requestFor(
            known == null ? null : known.state(),
            given,
            auto.isPresent() ? settings.timeColumn() : settings.columnOfHistory(),
            now,
            backfills ? RebuiltTotals.MAX_DAYS : DayCounts.KEPT_DAYS);
    if (ownAuto.isPresent() || (backfills && auto.isPresent())) {
      request =
          request.with(
              known == null
                  ? ColumnState.NONE.requestFor(null, given, true)
                  : known
                      .columns()
                      .requestFor(known.state(), given, !(command instanceof DueScan)));
    }
    return Optional.of(new TablePlan(given, known, fromLoads && !backfills ? null : request));
  }
}
