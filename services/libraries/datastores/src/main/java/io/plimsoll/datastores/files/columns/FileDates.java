package io.plimsoll.datastores.files.columns;

import static java.util.Comparator.comparingLong;

import io.plimsoll.core.containers.DatedPath;
import io.plimsoll.core.containers.TableParts;
import io.plimsoll.datastores.files.formats.DataFile;
import io.plimsoll.datastores.files.values.CellType;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The dates in the paths of a feed's files, as columns.
 *
 * @param paths by the name of each file; empty if the container is no feed
 */
public record FileDates(Map<String, DatedPath> paths) {
  public static final String DATE = "_file_date";
  public static final String TIME = "_file_time";

  static final FileDates NONE = new FileDates(Map.of());

  /**
   * A container has them if its name has question marks and each of its files has a date.
   *
   * @param today where day and month could be swapped in every file, the dates nearer to it count
   */
  public static FileDates of(String container, List<DataFile> files, LocalDate today) {
    return container.contains("?") ? inPaths(files, today) : NONE;
  }

  /** The same, whatever the container's name. */
  static FileDates inPaths(List<DataFile> files, LocalDate today) {
    return Stream.of(DatedPath.Order.values())
        .map(order -> read(files, order))
        .filter(dates -> dates.paths().size() == files.size())
        .min(comparingLong(dates -> dates.daysFrom(today)))
        .orElse(NONE);
  }

  /** {@link #TIME} is among them if every path has a time. */
  Map<String, CellType> columns() {
    Map<String, CellType> columns = new LinkedHashMap<>();
    if (!paths.isEmpty()) {
      columns.put(DATE, CellType.DATE);
      if (paths.values().stream().allMatch(path -> path.time() != null)) {
        boolean isUtc = paths.values().stream().allMatch(DatedPath::isUtc);
        columns.put(TIME, isUtc ? CellType.INSTANT : CellType.TIMESTAMP);
      }
    }
    return columns;
  }

  /** By column, as text that can be cast to its type. */
  Map<String, String> valuesOf(DataFile file) {
    DatedPath path = paths.get(file.name());
    if (path == null) {
      return Map.of();
    }
    String date = path.date().toString();
    LocalTime time = path.time();
    if (time == null) {
      return Map.of(DATE, date);
    }
    String zone = path.isUtc() ? "+00" : "";
    return Map.of(
        DATE, date, TIME, date + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time) + zone);
  }

  private static FileDates read(List<DataFile> files, DatedPath.Order order) {
    Map<String, DatedPath> paths = new HashMap<>();
    for (DataFile file : files) {
      DatedPath.of(TableParts.tableOf(file.name(), /* isFile= */ true), order)
          .or(() -> DatedPath.of(file.name(), order))
          .ifPresent(path -> paths.put(file.name(), path));
    }
    return new FileDates(paths);
  }

  private long daysFrom(LocalDate today) {
    return paths.values().stream()
        .mapToLong(path -> Math.abs(ChronoUnit.DAYS.between(path.date(), today)))
        .sum();
  }
}
