package io.plimsoll.catalog.listings;

import io.plimsoll.catalog.checks.CheckRows;
import io.plimsoll.catalog.checks.StoredCheck;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.PagedQuery;
import io.plimsoll.catalog.database.VisibleDatastores;
import io.plimsoll.catalog.verdicts.VerdictView;
import io.plimsoll.core.checks.CheckStatus;
import io.plimsoll.core.verdicts.Outcome;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Checks, each with its latest result. */
public final class CheckListing {
  private static final String FROM =
      " FROM checks c JOIN containers k ON k.id = c.container_id LEFT JOIN latest_results r ON r.check_id = c.id";
  private static final String ORDER = "k.datastore, k.name, c.id";

  /** Which checks to list. One that was never judged counts as not asserted. */
  public record Filter(
      @Nullable Long containerId,
      @Nullable String text,
      List<CheckStatus> statuses,
      @Nullable Outcome outcome) {
    public static Filter active(Outcome outcome) {
      return new Filter(null, null, List.of(CheckStatus.ACTIVE), outcome);
    }
  }

  /** A check in a list. An AI Managed one does not hold today's limits. */
  public record Line(
      StoredCheck check, @Nullable Instant measuredAt, VerdictView.@Nullable ResultView result) {}

  private final Database database;

  public CheckListing(Database database) {
    this.database = database;
  }

  /**
   * Finds the page by ids alone: sorting every check's definition and result takes several times as
   * long.
   */
  public Page<Line> list(VisibleDatastores visible, Filter filter, Page.Request request) {
    return database.read(
        handle -> {
          Page<Long> ids =
              new PagedQuery("SELECT c.id" + FROM)
                  .within("k.datastore", visible)
                  .where("c.container_id", filter.containerId())
                  .containing("k.datastore || '/' || k.name || ' ' || c.name", filter.text())
                  .whereIn("c.status", filter.statuses().stream().map(CheckStatus::label).toList())
                  .where("r.outcome", filter.outcome() == null ? null : filter.outcome().label())
                  .page(handle, ORDER, request, (row, context) -> row.getLong(1));
          List<Line> lines =
              ids.items().isEmpty()
                  ? List.of()
                  : new PagedQuery(
                          "SELECT c.*, k.datastore, k.name AS container, r.measured_at, r.document"
                              + FROM)
                      .whereIn("c.id", ids.items())
                      .items(
                          handle, ORDER, new Page.Request(1, request.size()), CheckListing::line);
          return new Page<>(lines, ids.total(), ids.page(), ids.size());
        });
  }

  private static Line line(ResultSet row, StatementContext context) throws SQLException {
    String result = row.getString("document");
    return new Line(
        CheckRows.CHECK.map(row, context),
        result == null ? null : Instant.ofEpochMilli(row.getLong("measured_at")),
        result == null ? null : JsonDocuments.read(result, VerdictView.ResultView.class));
  }
}
