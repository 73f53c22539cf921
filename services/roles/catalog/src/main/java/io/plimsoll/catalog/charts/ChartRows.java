package io.plimsoll.catalog.charts;

import io.plimsoll.catalog.anomalies.AnomalyView;
import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.core.checks.Range;
import io.plimsoll.core.history.Calendar;
import io.plimsoll.core.input.Labelled;
import io.plimsoll.core.verdicts.Outcome;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jspecify.annotations.Nullable;

/** The SQL of charts. Each query serves all the charts of a container's page at once. */
final class ChartRows {
  static final int RECENT = 11;

  /** How a check judged one reading. */
  record RecordedResult(
      long checkId,
      Instant measuredAt,
      Outcome outcome,
      BigDecimal observed,
      @Nullable BigDecimal baseline,
      @Nullable Range limits) {}

  /** A day on which an anomaly occurred. */
  record AnomalyDay(long checkId, long anomalyId, LocalDate utcDay, LocalDate businessDate) {
    LocalDate day(Calendar calendar) {
      return calendar == Calendar.UTC_DAY ? utcDay : businessDate;
    }
  }

  private static final RowMapper<RecordedResult> RECORDED =
      (row, context) -> {
        BigDecimal min = decimal(row.getString("lower_limit"));
        BigDecimal max = decimal(row.getString("upper_limit"));
        return new RecordedResult(
            row.getLong("check_id"),
            Instant.ofEpochMilli(row.getLong("measured_at")),
            Labelled.parse("outcome", row.getString("outcome"), Outcome.class),
            new BigDecimal(row.getString("observed")),
            decimal(row.getString("baseline")),
            min == null && max == null ? null : new Range(min, max));
      };

  private final Handle handle;
  private final long containerId;

  ChartRows(Handle handle, long containerId) {
    this.handle = handle;
    this.containerId = containerId;
  }

  /** The checks' results for the readings that end a day, in the order in which they came. */
  List<RecordedResult> endingDays(List<Long> checkIds) {
    return checkIds.isEmpty()
        ? List.of()
        : handle
            .createQuery(
                """
        SELECT * FROM results
        WHERE check_id IN (<checks>) AND observed IS NOT NULL
          AND measured_at IN (SELECT last_at FROM daily_summaries WHERE container_id = :container)
        ORDER BY verdict_id
        """)
            .bindList("checks", checkIds)
            .bind("container", containerId)
            .map(RECORDED)
            .list();
  }

  /** Each check's newest results that have a value, less those that a rerun has replaced. */
  List<RecordedResult> recent(List<Long> checkIds, Instant before) {
    return checkIds.isEmpty()
        ? List.of()
        : handle
            .createQuery(
                """
        SELECT * FROM (
          SELECT r.*, row_number() OVER (PARTITION BY check_id ORDER BY measured_at DESC) AS place
          FROM results r JOIN verdicts v ON v.id = r.verdict_id
          WHERE check_id IN (<checks>) AND observed IS NOT NULL AND measured_at < :before AND NOT EXISTS (
            SELECT 1 FROM verdicts rerun
            WHERE rerun.container_id = v.container_id AND rerun.scan = v.scan AND rerun.attempt > v.attempt)
        ) ranked WHERE place <= :places
        """)
            .bindList("checks", checkIds)
            .bind("before", before.toEpochMilli())
            .bind("places", RECENT)
            .map(RECORDED)
            .list();
  }

  /** Once an occurrence's verdict has expired, its UTC day stands for its business date. */
  List<AnomalyDay> anomalyDays() {
    return handle
        .select(
            """
        SELECT DISTINCT a.check_id, a.id, e.seen_at / 86400000, r.business_date
        FROM anomalies a JOIN anomaly_events e ON e.anomaly_id = a.id
        LEFT JOIN results r ON r.check_id = a.check_id AND r.measured_at = e.seen_at
        WHERE a.container_id = ?
        """,
            containerId)
        .map(
            (row, context) -> {
              LocalDate day = LocalDate.ofEpochDay(row.getLong(3));
              String date = row.getString(4);
              return new AnomalyDay(
                  row.getLong(1), row.getLong(2), day, date == null ? day : LocalDate.parse(date));
            })
        .list();
  }

  /** The first occurrence of each of a check's anomalies on each UTC day. */
  List<AnomalyView> occurrences(long checkId) {
    return handle
        .select(
            """
        SELECT document FROM anomaly_events WHERE sequence IN (
          SELECT min(e.sequence) FROM anomalies a JOIN anomaly_events e ON e.anomaly_id = a.id
          WHERE a.container_id = ? AND a.check_id = ? GROUP BY a.id, e.seen_at / 86400000)
        """,
            containerId,
            checkId)
        .map(JsonDocuments.column(AnomalyView.Event.class))
        .map(AnomalyView.Event::anomaly)
        .list();
  }

  private static @Nullable BigDecimal decimal(@Nullable String text) {
    return text == null ? null : new BigDecimal(text);
  }
}
