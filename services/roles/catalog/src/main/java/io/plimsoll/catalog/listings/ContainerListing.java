package io.plimsoll.catalog.listings;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.groupingBy;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.database.PagedQuery;
import io.plimsoll.catalog.database.VisibleDatastores;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Containers and datastores, each with how it stands. */
public final class ContainerListing {
  private static final int TREND_DAYS = 30;
  private static final List<ContainerHealth> STATES = List.of(ContainerHealth.values());

  /**
   * A check that was never judged counts as not asserted. The numbers are places in {@link
   * ContainerHealth}.
   */
  private static final String HEALTH =
      """
      SELECT * FROM (
        SELECT c.id, c.datastore, c.name, coalesce(k.checks, 0) AS checks, coalesce(a.anomalies, 0) AS anomalies,
          CASE WHEN c.inaccessible_reason IS NOT NULL THEN 0 WHEN a.failed > 0 THEN 1 WHEN erroring > 0 THEN 2
            WHEN a.anomalies > 0 THEN 3 WHEN erroring = 0 THEN 4 WHEN k.checks > 0 THEN 5 ELSE 6 END AS state
        FROM containers c
        LEFT JOIN (
          SELECT container_id, count(*) AS checks FROM checks WHERE status = 'Active' GROUP BY container_id
        ) k ON k.container_id = c.id
        LEFT JOIN (
          SELECT container_id, count(*) FILTER (WHERE outcome = 'error') AS erroring
          FROM latest_results JOIN checks ON id = check_id
          WHERE outcome IN ('error', 'not_asserted') AND status = 'Active' GROUP BY container_id
        ) unjudged ON unjudged.container_id = c.id
        LEFT JOIN (
          SELECT container_id, count(*) AS anomalies, count(*) FILTER (WHERE severity = 'failed') AS failed
          FROM anomalies WHERE status IN ('Active', 'Acknowledged') GROUP BY container_id
        ) a ON a.container_id = c.id
      ) health
      """;

  /** Which containers to list. */
  public record Filter(
      @Nullable String datastore, @Nullable String text, @Nullable ContainerHealth state) {}

  /**
   * A container in a list.
   *
   * @param trend its row count at the end of each recent day
   */
  public record Line(
      long id,
      String datastore,
      String name,
      ContainerHealth state,
      long checks,
      long anomalies,
      List<Count> trend) {
    public @Nullable Count last() {
      return trend.isEmpty() ? null : trend.get(trend.size() - 1);
    }
  }

  /** A row count, and when it was taken. */
  public record Count(LocalDate day, BigDecimal rows, Instant at) {}

  /** How many containers there are, and how many of them have no Active check. */
  public record Coverage(long containers, long withoutChecks) {}

  /** How many of a datastore's containers are in one state. */
  public record HealthCount(String datastore, ContainerHealth state, long containers) {}

  /** How many loads and scans of a datastore were judged on one UTC day. */
  public record Activity(String datastore, LocalDate day, long verdicts) {}

  private final Database database;
  private final Clock clock;

  public ContainerListing(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** Worst first, without trends. */
  public Page<Line> list(VisibleDatastores visible, Filter filter, Page.Request request) {
    return database.read(
        handle ->
            new PagedQuery(HEALTH)
                .within("datastore", visible)
                .where("datastore", filter.datastore())
                .containing("datastore || '/' || name", filter.text())
                .where("state", filter.state() == null ? null : STATES.indexOf(filter.state()))
                .countedPage(
                    handle,
                    "state, datastore, name",
                    request,
                    (row, context) ->
                        new Line(
                            row.getLong("id"),
                            row.getString("datastore"),
                            row.getString("name"),
                            STATES.get(row.getInt("state")),
                            row.getLong("checks"),
                            row.getLong("anomalies"),
                            List.of())));
  }

  public Page<Line> listWithTrends(VisibleDatastores visible, Filter filter, Page.Request request) {
    Page<Line> page = list(visible, filter, request);
    Map<Long, List<Count>> trends =
        database.read(handle -> trends(handle, page.items().stream().map(Line::id).toList()));
    return page.map(
        it ->
            new Line(
                it.id(),
                it.datastore(),
                it.name(),
                it.state(),
                it.checks(),
                it.anomalies(),
                trends.getOrDefault(it.id(), List.of())));
  }

  public Coverage coverage(VisibleDatastores visible) {
    return database.read(
        handle -> {
          PagedQuery containers =
              new PagedQuery("SELECT id FROM containers c").within("datastore", visible);
          return new Coverage(
              containers.count(handle),
              containers
                  .having(
                      "NOT EXISTS (SELECT 1 FROM checks WHERE container_id = c.id AND status = 'Active')")
                  .count(handle));
        });
  }

  public List<HealthCount> healthCounts(VisibleDatastores visible) {
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT datastore, state, count(*) FROM ("
                        + HEALTH
                        + ") s GROUP BY datastore, state ORDER BY state")
                .map(
                    (row, context) ->
                        new HealthCount(
                            row.getString(1), STATES.get(row.getInt(2)), row.getLong(3)))
                .filter(it -> visible.includes(it.datastore()))
                .list());
  }

  /** Of the recent days, oldest first. */
  public List<Activity> activity(VisibleDatastores visible) {
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT datastore, day, verdicts FROM daily_activity WHERE day > ? ORDER BY day",
                    trendStart())
                .map(
                    (row, context) ->
                        new Activity(
                            row.getString(1), LocalDate.parse(row.getString(2)), row.getLong(3)))
                .filter(it -> visible.includes(it.datastore()))
                .list());
  }

  private Map<Long, List<Count>> trends(Handle handle, List<Long> ids) {
    return ids.isEmpty()
        ? Map.of()
        : handle
            .createQuery(
                """
        SELECT container_id, day, last_reading, last_at FROM daily_summaries
        WHERE container_id IN (<ids>) AND series = 'row_count' AND calendar = 'utc_day' AND day > :start
        ORDER BY container_id, day
        """)
            .bindList("ids", ids)
            .bind("start", trendStart())
            .map(
                (row, context) ->
                    Map.entry(
                        row.getLong(1),
                        new Count(
                            LocalDate.parse(row.getString(2)),
                            new BigDecimal(row.getString(3)),
                            Instant.ofEpochMilli(row.getLong(4)))))
            .collect(
                groupingBy(
                    Map.Entry::getKey,
                    Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
  }

  private String trendStart() {
    return LocalDate.ofInstant(clock.instant(), UTC).minusDays(TREND_DAYS).toString();
  }
}
