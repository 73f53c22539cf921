package io.plimsoll.client.history;

import io.plimsoll.core.commands.HistoryImport;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.spelling.DateOrder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A container's total row count by day, from a file with the columns {@code date} and {@code
 * value}.
 *
 * @param rowsByDay never empty
 * @param notes what was skipped, as sentences
 */
public record HistoryFile(SortedMap<LocalDate, Long> rowsByDay, List<String> notes) {
  private static final int MAX_NOTES = 10;

  /**
   * Reads a file.
   *
   * @param order the order of dates like 03/04/2026, or null to let the file settle it
   * @param today the last day allowed
   * @throws InvalidInputException naming the line, the value and the fix
   */
  public static HistoryFile read(Path file, @Nullable DateOrder order, LocalDate today) {
    DelimitedFile csv = DelimitedFile.read(file, List.of("date", "value"));
    List<CsvCell> dates = new ArrayList<>();
    List<CsvCell> values = new ArrayList<>();
    Iterator<CsvCell> valueColumn = csv.column("value").iterator();
    for (CsvCell date : csv.column("date")) {
      CsvCell value = valueColumn.next();
      if (!date.isEmpty() || !CountColumn.isMissing(value)) {
        dates.add(date);
        values.add(value);
      }
    }
    List<LocalDate> days = DateColumn.read(dates, order, today);
    Iterator<Long> counts =
        CountColumn.read(
                values.stream().filter(value -> !CountColumn.isMissing(value)).toList(),
                csv.delimiter())
            .iterator();

    SortedMap<LocalDate, Long> rowsByDay = new TreeMap<>();
    Map<LocalDate, CsvCell> sources = new HashMap<>();
    List<String> notes = new ArrayList<>();
    for (int i = 0; i < days.size(); i++) {
      LocalDate day = days.get(i);
      CsvCell value = values.get(i);
      if (CountColumn.isMissing(value)) {
        notes.add(
            "%s, line %s: skipped %s, which has no value.".formatted(file, value.line(), day));
        continue;
      }
      Long count = counts.next();
      CsvCell earlier = sources.putIfAbsent(day, value);
      if (earlier != null && !count.equals(rowsByDay.get(day))) {
        throw value.invalid(
            "is a second one for %s: line %s has %s. Keep one of them"
                .formatted(day, earlier.line(), Text.quoted(earlier.text())));
      }
      rowsByDay.put(day, count);
    }
    if (rowsByDay.isEmpty()) {
      throw new InvalidInputException(file.toString(), "has no day with a value");
    }
    if (rowsByDay.size() > HistoryImport.MAX_DAYS) {
      throw new InvalidInputException(
          file.toString(), "has more than " + HistoryImport.MAX_DAYS + " days");
    }
    return new HistoryFile(Collections.unmodifiableSortedMap(rowsByDay), truncated(notes));
  }

  private static List<String> truncated(List<String> notes) {
    if (notes.size() <= MAX_NOTES) {
      return List.copyOf(notes);
    }
    String rest = "Skipped " + notes.size() + " rows without a value in all.";
    return Stream.concat(notes.stream().limit(MAX_NOTES), Stream.of(rest)).toList();
  }
}
