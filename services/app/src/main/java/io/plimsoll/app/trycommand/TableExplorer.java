package io.plimsoll.app.trycommand;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.core.containers.ContainerDescription;
import io.plimsoll.core.containers.ReadTarget;
import io.plimsoll.core.containers.TimeColumns;
import io.plimsoll.core.input.Durations;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.scans.DailyRows;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.ReadingRequest;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.datastores.Cancellation;
import io.plimsoll.datastores.Datastore;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Finds a table's best time column, and counts its rows by day as a backfill does. */
record TableExplorer(Datastore datastore, ZoneId zone, Duration timeout) {
  /** Each takes a pass over the table. */
  private static final int MAX_COLUMNS = 6;

  /** A column of which more than this share lies ahead holds plans, not events. */
  private static final double MOST_AHEAD = 0.02;

  TableResult explore(ContainerDescription table) {
    Cancellation cancellation = new Cancellation();
    CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS)
        .execute(cancellation::cancel);
    if (table.name().contains("*")) {
      return new TableResult.Skipped(table.name(), "A star in a name is taken for a pattern.");
    }
    if (table.columns().isEmpty()) {
      String error = datastore.describe(target(table), cancellation).reading().error();
      return skipped(table, requireNonNullElse(error, "It has no columns."), cancellation);
    }
    List<String> likely = TimeColumns.likely(table);
    List<String> columns =
        Stream.concat(likely.stream(), TimeColumns.unlikely(table).stream())
            .filter(Datastore::isValidName)
            .limit(MAX_COLUMNS)
            .toList();
    List<TableResult.Counted> usable = new ArrayList<>();
    String reason = null;
    for (String column : columns) {
      if (!usable.isEmpty() && !likely.contains(column)) {
        break;
      }
      SeriesRequest seriesRequest = DailyRows.seriesRequest(column);
      Reading reading =
          datastore.read(
              target(table), new ReadingRequest(List.of(seriesRequest), null), cancellation);
      if (reading.error() != null) {
        return usable.isEmpty() ? skipped(table, reading.error(), cancellation) : usable.get(0);
      }
      TableResult found =
          reading
              .valueOf(seriesRequest.series())
              .map(
                  answer ->
                      judged(
                          table.name(),
                          column,
                          answer,
                          LocalDate.ofInstant(reading.takenAt(), zone)))
              .orElseGet(
                  () ->
                      new TableResult.Skipped(
                          table.name(), reading.firstError().orElse("It has no rows.")));
      if (found instanceof TableResult.Counted counted) {
        if (isPlausible(counted)) {
          return counted;
        }
        usable.add(counted);
      } else if (reason == null && likely.contains(column)) {
        reason = ((TableResult.Skipped) found).reason();
      }
    }
    return usable.isEmpty()
        ? new TableResult.Skipped(
            table.name(), requireNonNullElse(reason, "It has no time column."))
        : usable.get(0);
  }

  private static TableResult judged(
      String table, String column, MeasuredValue answer, LocalDate today) {
    DailyRows rows = DailyRows.of(answer, today);
    if (rows.total() == 0) {
      return new TableResult.Skipped(table, "It has no rows.");
    }
    // Segments that were counted and not kept lie ahead. A stand-in such as 9999-12-31 makes just
    // one.
    long daysAhead = answer.decimal().longValue() - answer.breakdown().kept().size();
    if (rows.byDay().floorKey(today) == null
        || rows.undated() > rows.total() / 2
        || (daysAhead > 3 && rows.undated() > MOST_AHEAD * rows.total())) {
      return new TableResult.Skipped(
          table,
          "It has no usable time column: too much of %s is empty or in the future."
              .formatted(Text.quoted(column)));
    }
    return new TableResult.Counted(table, column, rows, today);
  }

  /** One day is the stamp of a full refresh, and times that ended long ago may be anything. */
  private static boolean isPlausible(TableResult.Counted counted) {
    return counted.rows().byDay().size() > 1
        && (!counted.hasStopped()
            || TimeColumns.Hint.of(counted.column()).compareTo(TimeColumns.Hint.NONE) < 0);
  }

  private TableResult skipped(
      ContainerDescription table, String reason, Cancellation cancellation) {
    return new TableResult.Skipped(
        table.name(),
        cancellation.isCancelled()
            ? "It took longer than %s. Raise --timeout."
                .formatted(Durations.compact(timeout.toMillis(), 2))
            : reason);
  }

  private ReadTarget target(ContainerDescription table) {
    return new ReadTarget(table.name(), null, false, null, zone);
  }
}
