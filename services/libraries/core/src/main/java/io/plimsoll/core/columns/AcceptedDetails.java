package io.plimsoll.core.columns;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The moves of one container's columns that people have called false alarms. Each excuses later
 * moves of its own kind alone.
 *
 * @param entries oldest first
 */
public record AcceptedDetails(List<Entry> entries) {
  public static final AcceptedDetails NONE = new AcceptedDetails(List.of());

  private static final int KEPT = 200;

  /** A later move may go so many times as far. */
  private static final double MARGIN = 1.25;

  /** These may name no column, and yet say nothing of how many rows came or when. */
  private static final Set<String> MEASURES_OF_CONTENT =
      Set.of("duplicates", "gap", "hours", "schema");

  /** A detail of an anomaly that is archived as Invalid. */
  public record Entry(long anomalyId, Detail detail) {}

  /**
   * Whether an anomaly with these details says anything of the table's rows: that they are too few,
   * too many, late, lost or doubled. One with no details does.
   */
  public static boolean isAboutRows(List<Detail> details) {
    return details.isEmpty() || !details.stream().allMatch(AcceptedDetails::isAboutContent);
  }

  /** Adds an anomaly's details, less those about rows. The oldest make way. */
  public AcceptedDetails with(long anomalyId, List<Detail> details) {
    List<Entry> all =
        Stream.concat(
                without(anomalyId).entries.stream(),
                details.stream()
                    .filter(AcceptedDetails::isAboutContent)
                    .map(it -> new Entry(anomalyId, it.withoutPast().withSql(null))))
            .toList();
    return new AcceptedDetails(all.subList(Math.max(0, all.size() - KEPT), all.size()));
  }

  public AcceptedDetails without(long anomalyId) {
    return new AcceptedDetails(entries.stream().filter(it -> it.anomalyId() != anomalyId).toList());
  }

  /** Whether the same thing was accepted, having moved the same way and nearly as far. */
  public boolean accepts(Detail detail) {
    return entries.stream().anyMatch(it -> covers(it.detail(), detail));
  }

  private static boolean isAboutContent(Detail detail) {
    return detail.column() != null || MEASURES_OF_CONTENT.contains(detail.measure());
  }

  private static boolean covers(Detail accepted, Detail later) {
    if (!accepted.measure().equals(later.measure())
        || !Objects.equals(accepted.column(), later.column())
        || !Objects.equals(accepted.value(), later.value())) {
      return false;
    }
    Detail.Trend before = accepted.trend();
    Detail.Trend now = later.trend();
    if (before == null || now == null) {
      // Only the words tell a column that was added from one that was dropped.
      return accepted.clause().equals(later.clause());
    }
    boolean byFactor = hasFactor(before) && hasFactor(now);
    return (before.observed() > before.usual()) == (now.observed() > now.usual())
        && distance(now, byFactor) <= MARGIN * distance(before, byFactor);
  }

  private static boolean hasFactor(Detail.Trend trend) {
    return !trend.isShare() && trend.usual() > 0 && trend.observed() >= 0;
  }

  /** By its factor, a hundredth of the usual size is much further off than a tenth. */
  private static double distance(Detail.Trend trend, boolean byFactor) {
    double difference = Math.abs(trend.observed() - trend.usual());
    return byFactor ? difference / Math.min(trend.observed(), trend.usual()) : difference;
  }
}
