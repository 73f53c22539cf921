package io.plimsoll.datastores.aggregates.columns;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;

import io.plimsoll.datastores.sql.RowSource;
import io.plimsoll.datastores.sql.SqlSyntax;
import io.plimsoll.datastores.sql.TimeValues;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows that are summarised, as the common table {@link #NAME}. It has {@code d}, the number of
 * a row's day since 1970, and the columns under their aliases. With a time column it also has its
 * value {@code t}, and {@code ms}, the time on the wall clock since the start of day 0.
 *
 * @param ranges null if all rows are of one day
 */
record DayRows(SqlSyntax syntax, RowSource source, @Nullable DayRanges ranges, Sampling sampling) {
  static final String NAME = "plimsoll_rows";

  /** The WITH clause. */
  String with(List<ProfiledColumn> columns) {
    String values =
        columns.stream()
            .map(it -> ", " + it.value(syntax) + " AS " + it.alias())
            .collect(joining());
    String aliases = columns.stream().map(it -> ", " + it.alias()).collect(joining());
    // Drawn apart from the filter, which an engine could otherwise apply to one side of a join.
    String draw = sampling.isNeeded() ? ", " + syntax.random() + " AS draw" : "";
    List<String> conditions = new ArrayList<>();
    String rows;
    if (ranges == null) {
      rows =
          "SELECT %s AS d%s%s FROM %s"
              .formatted(sampling.days().lastKey().toEpochDay(), values, draw, source.sql());
    } else {
      rows = placed(ranges, ranges.ofAllDays(), values, aliases + draw);
      conditions.add(
          sampling.days().keySet().stream()
              .map(day -> Long.toString(day.toEpochDay()))
              .collect(joining(", ", "d IN (", ")")));
    }
    if (sampling.isNeeded()) {
      conditions.add("draw < " + sampling.chance("d"));
      // A filter that is copied into the subquery would draw twice.
      rows += " " + syntax.optimizationFence();
    }
    return syntax.commonTable(
        NAME,
        "SELECT d%s%s FROM (\n%s\n) AS placed%s"
            .formatted(
                ranges == null ? "" : ", t, ms",
                aliases,
                rows,
                conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions)));
  }

  /** A SELECT of all the rows of one day, which ends in a condition. */
  String of(LocalDate day) {
    String select = "SELECT * FROM " + source.sql() + " WHERE ";
    if (ranges == null) {
      return select + "1 = 1";
    }
    Optional<String> condition = ranges.exactly(day);
    if (condition.isPresent()) {
      return select + condition.get();
    }
    Optional<String> range = ranges.of(day);
    return "%s%s%s IN (SELECT t FROM (\n%s\n) AS placed WHERE d = %s)"
        .formatted(
            select,
            range.map(it -> it + " AND ").orElse(""),
            ranges.time().sql(),
            placed(ranges, range, "", ""),
            day.toEpochDay());
  }

  private String placed(DayRanges days, Optional<String> range, String values, String carried) {
    TimeValues time = new TimeValues(days.time(), "time", /* takesNumbers= */ true);
    List<String> steps = time.steps(syntax);
    String fence = time.isText() ? " " + syntax.optimizationFence() : "";
    String sql =
        "SELECT %s AS t%s, %s FROM %s%s"
            .formatted(
                days.time().sql(),
                values,
                steps.get(0),
                source.sql(),
                range.map(it -> " WHERE " + it).orElse(""));
    for (int place = 1; place < steps.size(); place++) {
      sql =
          "SELECT step%1$s.*, %2$s FROM (\n%3$s%4$s\n) AS step%1$s"
              .formatted(place, steps.get(place), sql, fence);
    }
    return """
        SELECT %s AS d, t, ms%s FROM (
        SELECT times.*, time_millis + CASE WHEN time_kind = %s THEN %s ELSE 0 END - (%s) AS ms FROM (
        %s
        ) AS times) AS zoned\
        """
        .formatted(
            syntax.whole("floor(ms / 86400000.0)"),
            carried,
            TimeValues.INSTANT,
            offset(days.zone()),
            days.startOf(LocalDate.EPOCH).toInstant(UTC).toEpochMilli(),
            sql);
  }

  /** The zone's offset in milliseconds, for times in or near the days. */
  private String offset(ZoneId zone) {
    Instant at = sampling.days().firstKey().minusDays(3).atStartOfDay().toInstant(UTC);
    Instant until = sampling.days().lastKey().plusDays(3).atStartOfDay().toInstant(UTC);
    NavigableMap<Long, String> offsets = new TreeMap<>();
    while (at.isBefore(until)) {
      offsets.put(
          at.toEpochMilli(),
          Long.toString(zone.getRules().getOffset(at).getTotalSeconds() * 1000L));
      ZoneOffsetTransition change = zone.getRules().nextTransition(at);
      at = change == null ? until : change.getInstant();
    }
    return StepFunction.sql("time_millis", offsets);
  }
}
