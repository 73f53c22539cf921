package io.plimsoll.catalog.verdicts;

import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.core.verdicts.Outcome;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/**
 * The SQL of checks' results. A verdict's document holds them too, but cannot be searched by check.
 */
public record ResultRows(Handle handle) {
  void insert(long verdictId, VerdictView verdict) {
    if (verdict.results().isEmpty()) {
      return;
    }
    PreparedBatch all =
        handle.prepareBatch(
            """
        INSERT INTO results (verdict_id, check_id, measured_at, outcome, observed, baseline, lower_limit, upper_limit, business_date)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        """);
    PreparedBatch latest =
        handle.prepareBatch(
            """
        INSERT INTO latest_results (check_id, measured_at, outcome, document) VALUES (?, ?, ?, ?)
        ON CONFLICT (check_id) DO UPDATE
        SET measured_at = excluded.measured_at, outcome = excluded.outcome, document = excluded.document
        WHERE excluded.measured_at >= latest_results.measured_at
        """);
    long at = verdict.measuredAt().toEpochMilli();
    for (VerdictView.ResultView result : verdict.results()) {
      all.bind(0, verdictId)
          .bind(1, result.checkId())
          .bind(2, at)
          .bind(3, result.outcome())
          .bind(4, text(result.observed()))
          .bind(5, text(result.baseline()))
          .bind(6, text(result.min()))
          .bind(7, text(result.max()))
          .bind(8, verdict.businessDate().toString())
          .add();
      latest.add(result.checkId(), at, result.outcome(), JsonDocuments.write(result));
    }
    all.execute();
    latest.execute();
  }

  public Optional<VerdictView.ResultView> latest(long checkId) {
    return handle
        .select(
            "SELECT document FROM latest_results WHERE check_id = ? AND document IS NOT NULL",
            checkId)
        .map(JsonDocuments.column(VerdictView.ResultView.class))
        .findOne();
  }

  /**
   * The verdicts in which a check had a part, newest first, up to a reading's time. Earlier ones
   * that were repeated are left out.
   */
  public List<VerdictView> verdictsThrough(long checkId, Instant measuredAt, int limit) {
    return handle
        .select(
            """
        SELECT v.document FROM results r JOIN verdicts v ON v.id = r.verdict_id
        WHERE r.check_id = ? AND r.measured_at <= ? AND (NOT v.repeated OR r.measured_at = ?)
        ORDER BY r.measured_at DESC, r.verdict_id DESC LIMIT ?
        """,
            checkId,
            measuredAt.toEpochMilli(),
            measuredAt.toEpochMilli(),
            limit)
        .map(JsonDocuments.column(VerdictView.class))
        .list();
  }

  /** Starts a new check as not asserted. */
  public void start(long checkId) {
    forget(checkId);
    handle.execute(
        "INSERT INTO latest_results (check_id, measured_at, outcome) VALUES (?, 0, ?)",
        checkId,
        Outcome.NOT_ASSERTED.label());
  }

  public void forget(long checkId) {
    handle.execute("DELETE FROM latest_results WHERE check_id = ?", checkId);
  }

  private static @Nullable String text(@Nullable BigDecimal number) {
    return number == null ? null : number.toPlainString();
  }
}
