package io.plimsoll.core.auto;

import io.plimsoll.core.columns.Detail;
import io.plimsoll.core.history.GroupValue;
import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Ratio;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.scans.Breakdown;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.SqlEvidence;
import io.plimsoll.core.scans.ValueSource;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the columns of a table's newest days show. It travels among a measurement's values.
 *
 * @param details the likeliest cause first
 * @param evenDays those on which every hour and segment had its usual share of the rows
 */
public record ColumnReport(List<Detail> details, Set<LocalDate> evenDays) {
  public static final ColumnReport NONE = new ColumnReport(List.of(), Set.of());

  private static final Series EVEN_DAYS = Series.of(Metric.TABLE_NOTE).given(List.of("even_days"));
  private static final String DETAIL = "detail";
  private static final List<String> NUMBERS = List.of("observed", "usual", "min", "max");

  public static ColumnReport in(Reading reading) {
    return new ColumnReport(
        reading.values().stream()
            .filter(
                it ->
                    it.series().metric() == Metric.TABLE_NOTE
                        && it.series().arguments().indexOf(DETAIL) == 0)
            .map(ColumnReport::detailOf)
            .toList(),
        reading
            .valueOf(EVEN_DAYS)
            .<Set<LocalDate>>map(it -> TableReport.daysOf(it).keySet())
            .orElse(Set.of()));
  }

  public Reading addedTo(Reading reading) {
    List<MeasuredValue> values = new ArrayList<>(reading.values());
    details.forEach(it -> values.add(valueOf(it)));
    if (!evenDays.isEmpty()) {
      Map<LocalDate, Long> days = new TreeMap<>();
      evenDays.forEach(day -> days.put(day, 1L));
      values.add(TableReport.valueOf(EVEN_DAYS, days.size(), days));
    }
    return new Reading(reading.takenAt(), values, reading.gaps(), reading.error());
  }

  /** This one's details come first. */
  public ColumnReport plus(ColumnReport other) {
    Set<LocalDate> even = new TreeSet<>(evenDays);
    even.addAll(other.evenDays);
    return new ColumnReport(
        Stream.concat(details.stream(), other.details.stream()).limit(Detail.MOST).toList(), even);
  }

  public ColumnReport without(Predicate<Detail> isAccepted) {
    return new ColumnReport(details.stream().filter(isAccepted.negate()).toList(), evenDays);
  }

  /** An argument that may be null is written with a leading equals sign if it is not. */
  private static MeasuredValue valueOf(Detail detail) {
    Detail.Trend trend = detail.trend();
    List<GroupValue> parts = new ArrayList<>();
    if (trend != null) {
      List<Double> numbers = List.of(trend.observed(), trend.usual(), trend.min(), trend.max());
      for (int at = 0; at < numbers.size(); at++) {
        parts.add(part(NUMBERS.get(at), numbers.get(at)));
      }
      trend.past().forEach((day, value) -> parts.add(part(day.toString(), value)));
    }
    List<String> arguments =
        List.of(
            DETAIL,
            detail.measure(),
            marked(detail.column()),
            marked(detail.value()),
            marked(detail.day()),
            detail.clause(),
            String.valueOf(trend != null && trend.isShare()));
    return MeasuredValue.of(
            EVEN_DAYS.given(arguments), Ratio.of(detail.severe() ? 1 : 0), ValueSource.EXACT)
        .with(new Breakdown(List.of(), parts))
        .with(new SqlEvidence(null, detail.sql()));
  }

  private static Detail detailOf(MeasuredValue value) {
    List<String> arguments = value.series().arguments();
    List<GroupValue> parts = value.breakdown().kept();
    double[] numbers =
        parts.stream().mapToDouble(it -> it.value().toDecimal().doubleValue()).toArray();
    NavigableMap<LocalDate, Double> past = new TreeMap<>();
    for (int at = NUMBERS.size(); at < parts.size(); at++) {
      past.put(LocalDate.parse(parts.get(at).key()), numbers[at]);
    }
    return new Detail(
        arguments.get(1),
        unmarked(arguments.get(2)).orElse(null),
        unmarked(arguments.get(3)).orElse(null),
        unmarked(arguments.get(4)).map(LocalDate::parse).orElse(null),
        value.value().signum() > 0,
        arguments.get(5),
        value.evidence().failingRowsSql(),
        parts.size() < NUMBERS.size()
            ? null
            : new Detail.Trend(
                Boolean.parseBoolean(arguments.get(6)),
                numbers[0],
                numbers[1],
                numbers[2],
                numbers[3],
                past));
  }

  private static GroupValue part(String key, double value) {
    return new GroupValue(key, Ratio.of(BigDecimal.valueOf(value).round(MathContext.DECIMAL32)));
  }

  private static String marked(@Nullable Object value) {
    return value == null ? "" : "=" + value;
  }

  private static Optional<String> unmarked(String argument) {
    return argument.isEmpty() ? Optional.empty() : Optional.of(argument.substring(1));
  }

  public static ColumnReport ofEvenDay(LocalDate day) {
    return new ColumnReport(List.of(), Set.of(day));
  }
}
