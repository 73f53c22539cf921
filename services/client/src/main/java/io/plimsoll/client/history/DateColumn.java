package io.plimsoll.client.history;

import static java.util.stream.Collectors.joining;

import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.spelling.DateOrder;
import io.plimsoll.core.spelling.DateSpellings;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a column of past days. The whole column settles whether 03/04 is in March or April. */
final class DateColumn {
  private DateColumn() {}

  /**
   * One day for each cell.
   *
   * @param given the order that the user stated, if any
   * @throws InvalidInputException if a cell is no day from 1970 to today, or could be two
   */
  static List<LocalDate> read(List<CsvCell> cells, @Nullable DateOrder given, LocalDate today) {
    List<LocalDate> days = read(cells, given, new DateSpellings(today.getYear()));
    for (int i = 0; i < cells.size(); i++) {
      if (days.get(i).isAfter(today)) {
        throw cells
            .get(i)
            .invalid("is after today (" + today + " in UTC). Correct it, or remove the row");
      }
    }
    return days;
  }

  /** As {@link #read}, but a day may be yet to come. */
  static List<LocalDate> readAny(List<CsvCell> cells, @Nullable DateOrder given, LocalDate today) {
    return read(cells, given, new DateSpellings(today.getYear() + 1));
  }

  private static List<LocalDate> read(
      List<CsvCell> cells, @Nullable DateOrder given, DateSpellings spellings) {
    Set<DateOrder> possible = given == null ? EnumSet.allOf(DateOrder.class) : EnumSet.of(given);
    List<Map<DateOrder, LocalDate>> readings = new ArrayList<>();
    // A file of many series repeats each date.
    Map<String, Map<DateOrder, LocalDate>> byText = new HashMap<>();
    CsvCell settledBy = null;
    for (CsvCell cell : cells) {
      Map<DateOrder, LocalDate> reading = byText.computeIfAbsent(cell.text(), spellings::readings);
      if (reading.isEmpty()) {
        throw cell.invalid(whyUnreadable(cell));
      }
      if (Collections.disjoint(possible, reading.keySet())) {
        throw cell.invalid(
            settledBy == null
                ? "does not fit --date-format"
                : "has day and month in another order than %s on line %s. Write both like 2026-03-04"
                    .formatted(Text.quoted(settledBy.text()), settledBy.line()));
      }
      if (possible.retainAll(reading.keySet())) {
        settledBy = cell;
      }
      readings.add(reading);
    }
    List<LocalDate> days = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      readings.get(i).keySet().retainAll(possible);
      days.add(recent(cells.get(i), only(cells.get(i), readings.get(i))));
    }
    return days;
  }

  private static String whyUnreadable(CsvCell cell) {
    if (cell.isEmpty()) {
      return "is empty. Fill it in, or remove the row";
    }
    // Spreadsheets count days from 1900 or from 1904, and the number does not say which.
    return cell.text().matches("\\d{5}([.,]\\d+)?")
        ? "is not a date. If it is a spreadsheet's day number, format the column as dates"
        : "is not a date. Write it like 2026-03-04, or remove the row";
  }

  private static LocalDate only(CsvCell cell, Map<DateOrder, LocalDate> reading) {
    if (Set.copyOf(reading.values()).size() > 1) {
      throw cell.invalid(
          "is ambiguous, and no other date settles it. Add "
              + reading.entrySet().stream()
                  .map(
                      it ->
                          "--date-format %s for %s".formatted(it.getKey().format(), it.getValue()))
                  .collect(joining(" or ")));
    }
    return reading.values().iterator().next();
  }

  private static LocalDate recent(CsvCell cell, LocalDate day) {
    if (day.isBefore(LocalDate.EPOCH)) {
      throw cell.invalid("is before 1970. Correct it, or remove the row");
    }
    return day;
  }
}
