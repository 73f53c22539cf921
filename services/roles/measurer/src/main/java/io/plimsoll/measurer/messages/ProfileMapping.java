package io.plimsoll.measurer.messages;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.columns.ColumnSummary;
import io.plimsoll.core.columns.DayProfile;
import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.columns.ProfileResult;
import io.plimsoll.core.columns.ProfiledDays;
import io.plimsoll.core.columns.Statistic;
import io.plimsoll.core.columns.measures.ColumnHistory;
import io.plimsoll.measurer.avro.ColumnSummaryMessage;
import io.plimsoll.measurer.avro.DayProfileMessage;
import io.plimsoll.measurer.avro.ProfiledDaysMessage;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The summaries of a day's columns, in Avro. */
public final class ProfileMapping {
  private static final List<Statistic> STATISTICS = List.of(Statistic.values());

  private ProfileMapping() {}

  /** A wide table sends only as many days as its history keeps. */
  static ProfiledDaysMessage toAvro(ProfiledDays profiled) {
    ProfileQuery query = profiled.query();
    ProfileResult result = profiled.result();
    Map<String, String> rowsSql = new TreeMap<>();
    result.rowsSql().forEach((day, sql) -> rowsSql.put(day.toString(), sql));
    return new ProfiledDaysMessage(
        query.timeColumn(),
        TimelineMapping.toAvro(query.days()),
        query.dayEndHour(),
        each(
            ColumnHistory.newest(result.days(), Integer.MAX_VALUE, it -> it),
            ProfileMapping::toAvro),
        result.notes(),
        rowsSql,
        result.columnSql());
  }

  static ProfiledDays fromAvro(ProfiledDaysMessage it) {
    Map<LocalDate, String> rowsSql = new TreeMap<>();
    it.getRowsSql().forEach((day, sql) -> rowsSql.put(LocalDate.parse(day), sql));
    return new ProfiledDays(
        new ProfileQuery(
            it.getTimeColumn(),
            TimelineMapping.fromAvro(it.getAsked()),
            it.getDayEndHour(),
            List.of(),
            Map.of()),
        new ProfileResult(
            each(it.getDays(), ProfileMapping::fromAvro),
            List.copyOf(it.getNotes()),
            "",
            rowsSql,
            it.getColumnSql()));
  }

  public static DayProfileMessage toAvro(DayProfile day) {
    return new DayProfileMessage(
        day.day(),
        day.rows(),
        day.distinctRows(),
        day.hours(),
        each(
            day.columns(),
            it ->
                new ColumnSummaryMessage(
                    it.name(), it.kind().name(), each(STATISTICS, it::get), it.values())));
  }

  public static DayProfile fromAvro(DayProfileMessage day) {
    return new DayProfile(
        day.getDay(),
        day.getRows(),
        day.getDistinctRows(),
        List.copyOf(day.getHours()),
        each(day.getColumns(), ProfileMapping::fromAvro));
  }

  private static ColumnSummary fromAvro(ColumnSummaryMessage column) {
    Map<Statistic, Double> statistics = new EnumMap<>(Statistic.class);
    for (int at = 0; at < column.getStatistics().size(); at++) {
      statistics.put(STATISTICS.get(at), column.getStatistics().get(at));
    }
    return new ColumnSummary(
        column.getName(),
        ColumnSummary.Kind.valueOf(column.getKind()),
        statistics,
        column.getValues());
  }
}
