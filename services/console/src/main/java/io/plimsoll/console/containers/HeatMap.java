package io.plimsoll.console.containers;

import io.plimsoll.catalog.containers.ColumnMap;
import io.plimsoll.core.columns.ProfileQuery;
import io.plimsoll.core.input.Wording;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A container's columns by days. Those that went beyond a limit are at the top, the latest first.
 *
 * @param omitted how many columns there was no room for
 */
public record HeatMap(List<Heading> headings, List<Row> rows, int omitted, List<String> notes) {
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
  private static final int DAYS_PER_HEADING = 7;
  private static final int FEWEST_LABELLED = 5;

  /** Stands over some days, and names the last of them. */
  public record Heading(String label, int days) {}

  /** One column. */
  public record Row(String column, List<Cell> cells) {
    private int lastBeyond() {
      return cells.stream().map(Cell::level).toList().lastIndexOf("beyond");
    }
  }

  /**
   * One column on one day.
   *
   * @param mark tells the levels apart without colour
   * @param title null where there is nothing to tell
   */
  public record Cell(String level, String mark, @Nullable String title) {
    static Cell of(String column, ColumnMap.DayMoves day) {
      Double move = day.moves().get(column);
      if (move == null) {
        return new Cell("blank", "", null);
      }
      if (move < 0.5) {
        return new Cell("usual", "", null);
      }
      String when = Wording.day(day.day());
      if (move > 1) {
        return new Cell("beyond", "×", when + ": beyond its limit");
      }
      String title = when + ": " + Math.round(100 * move) + "% of the way to its limit";
      return move < 0.75 ? new Cell("moved", "·", title) : new Cell("near", "•", title);
    }
  }

  static HeatMap of(ColumnMap map) {
    List<Heading> headings = new ArrayList<>();
    for (int end = map.days().size(); end > 0; end -= DAYS_PER_HEADING) {
      int days = Math.min(end, DAYS_PER_HEADING);
      boolean hasRoom = days >= FEWEST_LABELLED || headings.isEmpty();
      headings.add(0, new Heading(hasRoom ? DATE.format(map.days().get(end - 1).day()) : "", days));
    }
    List<Row> rows =
        map.columns().stream()
            .map(
                column ->
                    new Row(column, map.days().stream().map(day -> Cell.of(column, day)).toList()))
            .sorted(Comparator.comparingInt(Row::lastBeyond).reversed())
            .limit(ProfileQuery.MAX_COLUMNS)
            .toList();
    return new HeatMap(headings, rows, map.columns().size() - rows.size(), map.notes());
  }
}
