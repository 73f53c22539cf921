package io.plimsoll.core.commands;

import static java.time.ZoneOffset.UTC;

import io.plimsoll.core.history.BusinessCalendar;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.scans.MeasuredValue;
import io.plimsoll.core.scans.Measurement;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ValueSource;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Past row counts of a container. Importing a day again replaces what was imported for it. */
public record HistoryImport(Scan scan, SortedMap<LocalDate, Long> rowsByDay) implements Command {
  public static final int MAX_DAYS = 36_500;

  /** Reads a list of {@code date} and {@code value}. */
  public static SortedMap<LocalDate, Long> readDays(DocumentValue days, Instant now) {
    List<DocumentValue> items = days.list();
    if (items.isEmpty() || items.size() > MAX_DAYS) {
      throw days.invalid("must hold from 1 to 36,500 days");
    }
    LocalDate today = LocalDate.ofInstant(now, UTC);
    SortedMap<LocalDate, Long> rowsByDay = new TreeMap<>();
    for (DocumentValue item : items) {
      Fields day = item.fields().only("date", "value");
      LocalDate date = day.required("date").date();
      if (date.isBefore(LocalDate.EPOCH) || date.isAfter(today)) {
        throw day.invalid(
            "date", "must be between 1970 and today in UTC (%s), not %s".formatted(today, date));
      }
      DocumentValue value = day.required("value");
      long rows = Numbers.count(value.path(), value.whole());
      Long other = rowsByDay.put(date, rows);
      if (other != null && other != rows) {
        throw day.invalid(
            "date", "gives %s a second value: %d, then %d".formatted(date, other, rows));
      }
    }
    return rowsByDay;
  }

  /**
   * One measurement a day, at the day's start so that any real reading of that day comes after it.
   */
  public List<Measurement> measurements() {
    List<Measurement> measurements = new ArrayList<>();
    rowsByDay.forEach(
        (date, rows) ->
            measurements.add(
                Measurement.of(
                    new Scan(
                        container(),
                        Trigger.IMPORT,
                        date.toString(),
                        scan.attempt(),
                        scan.operationId()),
                    date,
                    Reading.of(
                        date.atStartOfDay(UTC).toInstant(),
                        List.of(MeasuredValue.rowCount(rows, ValueSource.IMPORTED))),
                    BusinessCalendar.PLAIN)));
    return measurements;
  }
}
