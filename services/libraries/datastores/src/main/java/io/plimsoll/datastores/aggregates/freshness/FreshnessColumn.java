package io.plimsoll.datastores.aggregates.freshness;

import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.scans.Gap;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;
import io.plimsoll.datastores.sql.SourceColumn;
import io.plimsoll.datastores.sql.TypeFamily;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a column's values say about the last modification.
 *
 * @param zone that of the values which have none
 */
public record FreshnessColumn(SourceColumn field, ZoneId zone, Instant takenAt) {
  /** The SQLSTATEs of a malformed time, a day that does not exist and an impossible offset. */
  private static final Set<String> NOT_A_TIME = Set.of("22007", "22008", "22009");

  public FreshnessQuery query() {
    Instant limit = takenAt.plus(Times.CLOCK_SKEW);
    LocalDateTime local = LocalDateTime.ofInstant(limit, zone);
    ZoneOffsetTransition repeat = zone.getRules().getTransition(local);
    // A repeated hour means its first pass, all of which is over once the second has begun.
    return repeat != null && !limit.isBefore(repeat.getInstant())
        ? new FreshnessQuery(field, limit, repeat.getDateTimeBefore().minus(1, ChronoUnit.MICROS))
        : new FreshnessQuery(field, limit, local);
  }

  public Reading reading(FreshnessQuery.Result result, SqlEvidence evidence) {
    Reading reading = Reading.of(takenAt, List.of());
    if (result.unparsed() > 0) {
      return reading.with(Gap.error(Series.STALENESS, holdsNoTimes()));
    }
    LocalDateTime local = result.newestLocal();
    return Stream.of(result.newest(), local == null ? null : local.atZone(zone).toInstant())
        .filter(Objects::nonNull)
        .max(Comparator.naturalOrder())
        .map(
            newest ->
                reading.with(
                    MeasuredValue.staleness(
                            newest, takenAt, ValueSource.FRESHNESS_COLUMN, result.leftOut())
                        .with(evidence)))
        .orElseGet(() -> reading.with(Gap.noData(Series.STALENESS, whyNone(result))));
  }

  String holdsNoTimes() {
    String problem =
        field.family() == TypeFamily.TEXT
            ? "holds text that is not an ISO 8601 time"
            : "does not hold times";
    return field.explained(
        ("%s, of type %s, %s. Choose a column of timestamps, dates, epoch times, or text such as"
                + " 2026-03-04T06:00:00Z.")
            .formatted(subject(), field.type(), problem),
        /* timesAreNeeded= */ true);
  }

  public static boolean isNotATime(SourceColumn field, SQLException failure) {
    return field.family() == TypeFamily.TEXT
        && NOT_A_TIME.contains(String.valueOf(failure.getSQLState()));
  }

  String failed(SQLException failure, String explanation) {
    return isNotATime(field, failure)
        ? holdsNoTimes()
        : "%s, of type %s, could not be read. %s".formatted(subject(), field.type(), explanation);
  }

  private String whyNone(FreshnessQuery.Result result) {
    if (result.rows() == 0) {
      return subject() + " has no value, because there are no rows.";
    }
    if (result.leftOut() == 0) {
      return subject() + " holds only NULLs.";
    }
    return "%s holds only times over five minutes ahead (%s left out). Check the time_zone."
        .formatted(subject(), result.leftOut());
  }

  private String subject() {
    return "The freshness column " + Text.quoted(field.name());
  }
}
