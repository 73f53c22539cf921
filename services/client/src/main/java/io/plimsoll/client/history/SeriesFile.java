package io.plimsoll.client.history;

import io.plimsoll.core.history.Metric;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.spelling.DateOrder;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The days of one series or more, from a file with the columns {@code date}, {@code rows_added} or
 * {@code value}, and perhaps {@code series}.
 *
 * @param added whether the numbers are the rows that each day added
 * @param series in the file's order, and never empty. A day that is listed may lack its number.
 * @param notes what was passed over, as sentences
 */
public record SeriesFile(
    boolean added,
    Map<String, SortedMap<LocalDate, Optional<BigDecimal>>> series,
    List<String> notes) {
  private static final String ADDED = "rows_added";
  private static final String VALUE = "value";
  private static final String SERIES = "series";

  /** Over a million days. No server is sent this file. */
  private static final int MAX_MEBIBYTES = 32;

  private static final int MAX_ROWS = 2_000_000;

  private record Row(String series, CsvCell date, CsvCell number) {}

  /**
   * Reads a file for a check of this metric. Without a {@code series} column, its name is the
   * series'.
   *
   * @throws InvalidInputException naming the line, the value and the fix
   */
  public static SeriesFile read(
      Path file, Metric metric, @Nullable DateOrder order, LocalDate today) {
    DelimitedFile csv =
        DelimitedFile.readAny(
            file, List.of(List.of("date", ADDED), List.of("date", VALUE)), MAX_MEBIBYTES, MAX_ROWS);
    boolean added =
        csv.has(ADDED)
            && Set.of(Metric.ROW_COUNT, Metric.ROWS_WRITTEN, Metric.NEW_ROWS).contains(metric);
    if (!added && metric == Metric.NEW_ROWS) {
      throw new InvalidInputException(
          file.toString(),
          "needs a column named rows_added: the rule auto judges the rows of each day");
    }
    if (!added && !csv.has(VALUE)) {
      throw new InvalidInputException(
          file.toString(),
          "needs a column named value: the check reads the %s, which rows_added does not tell"
              .formatted(metric.noun()));
    }
    List<Row> rows =
        rowsOf(
            csv,
            added ? ADDED : VALUE,
            String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.\\w+$", ""));
    List<CsvCell> filled =
        rows.stream().map(Row::number).filter(it -> !CountColumn.isMissing(it)).toList();
    if (filled.isEmpty()) {
      throw new InvalidInputException(file.toString(), "has no day with a value");
    }
    Iterator<LocalDate> days =
        DateColumn.readAny(rows.stream().map(Row::date).toList(), order, today).iterator();
    Iterator<BigDecimal> numbers = numbersOf(filled, csv.delimiter(), added, metric).iterator();
    Map<String, SortedMap<LocalDate, Optional<BigDecimal>>> series = new LinkedHashMap<>();
    Map<Map.Entry<String, LocalDate>, CsvCell> sources = new HashMap<>();
    Map<String, String> notes = new LinkedHashMap<>();
    if (added && csv.has(VALUE)) {
      notes.put(VALUE, file + ": read rows_added, and ignored value.");
    }
    for (Row row : rows) {
      LocalDate day = days.next();
      SortedMap<LocalDate, Optional<BigDecimal>> own =
          series.computeIfAbsent(row.series(), name -> new TreeMap<>());
      if (day.isAfter(today.plusDays(1))) {
        notes.putIfAbsent(
            "future", "%s, line %s: %s is in the future.".formatted(file, row.date().line(), day));
      }
      if (CountColumn.isMissing(row.number())) {
        own.putIfAbsent(day, Optional.empty());
        continue;
      }
      Optional<BigDecimal> number = Optional.of(numbers.next());
      CsvCell earlier = sources.putIfAbsent(Map.entry(row.series(), day), row.number());
      if (earlier != null && !number.equals(own.get(day))) {
        throw row.number()
            .invalid(
                "is a second one for %s: line %s has %s. Keep one of them%s"
                    .formatted(
                        day,
                        earlier.line(),
                        Text.quoted(earlier.text()),
                        csv.has(SERIES) ? "" : ", or tell them apart in a column named series"));
      }
      if (earlier != null) {
        notes.putIfAbsent(
            "repeat",
            "%s, line %s repeats line %s. A repeated day counts once."
                .formatted(file, row.date().line(), earlier.line()));
      }
      own.put(day, number);
    }
    return new SeriesFile(added, series, List.copyOf(notes.values()));
  }

  private static List<Row> rowsOf(DelimitedFile csv, String column, String fileName) {
    List<CsvCell> dates = csv.column("date");
    List<CsvCell> numbers = csv.column(column);
    List<CsvCell> names = csv.has(SERIES) ? csv.column(SERIES) : List.of();
    boolean named = names.stream().anyMatch(name -> !name.isEmpty());
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < dates.size(); i++) {
      if (dates.get(i).isEmpty() && CountColumn.isMissing(numbers.get(i))) {
        continue;
      }
      if (named && names.get(i).isEmpty()) {
        throw names.get(i).invalid("is empty. Name the series on every row");
      }
      rows.add(new Row(named ? names.get(i).text() : fileName, dates.get(i), numbers.get(i)));
    }
    return rows;
  }

  private static List<BigDecimal> numbersOf(
      List<CsvCell> cells, char delimiter, boolean added, Metric metric) {
    if (metric.unit() == Metric.Unit.COUNT) {
      return (added
              ? CountColumn.readChanges(cells, delimiter)
              : CountColumn.read(cells, delimiter))
          .stream().map(BigDecimal::valueOf).toList();
    }
    Iterator<BigDecimal> numbers = NumberColumn.read(cells, delimiter, true).iterator();
    List<BigDecimal> values = new ArrayList<>();
    for (CsvCell cell : cells) {
      BigDecimal value =
          Numbers.bounded("%s, line %s: value".formatted(cell.file(), cell.line()), numbers.next());
      if (metric.unit() == Metric.Unit.SHARE
          && (value.signum() < 0 || value.compareTo(BigDecimal.ONE) > 0)) {
        throw cell.invalid("is not a share. Write a fraction from 0 to 1, such as 0.05 for 5%");
      }
      values.add(value);
    }
    return values;
  }
}
