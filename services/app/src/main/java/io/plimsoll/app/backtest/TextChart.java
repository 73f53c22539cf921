package io.plimsoll.app.backtest;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.plimsoll.client.output.TextTable;
import io.plimsoll.core.verdicts.DayResult;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Draws a series with its band and its alarms in a dozen lines of text. */
final class TextChart {
  private static final int WIDTH = 70;
  private static final int HEIGHT = 10;

  /** A series that rises this many times for each fall is drawn by its changes. */
  private static final int RISES_PER_FALL = 4;

  private record Point(
      LocalDate date, double value, double min, double max, boolean banded, boolean alarm) {}

  private TextChart() {}

  /**
   * Nothing if there are too few days to draw.
   *
   * @param ofNewRows whether the values are already what each day added
   */
  static List<String> of(List<DayResult> all, boolean ofNewRows) {
    List<DayResult> days = all.stream().filter(day -> day.observed() != null).toList();
    boolean level =
        days.stream()
            .allMatch(
                day ->
                    day.value() == null
                        || day.value().compareTo(requireNonNull(day.observed())) == 0);
    boolean changes = !ofNewRows && level && grows(days);
    List<Point> points = new ArrayList<>();
    for (int i = changes ? 1 : 0; i < days.size(); i++) {
      DayResult day = days.get(i);
      double base = changes ? observed(days.get(i - 1)) : 0;
      BigDecimal value = level ? day.observed() : day.value();
      if (value != null) {
        points.add(
            new Point(
                day.date(),
                value.doubleValue() - base,
                day.min() == null ? Double.NEGATIVE_INFINITY : day.min().doubleValue() - base,
                day.max() == null ? Double.POSITIVE_INFINITY : day.max().doubleValue() - base,
                day.value() != null,
                BacktestReport.isAlarm(day)));
      }
    }
    if (points.size() < 2) {
      return List.of();
    }
    if (ofNewRows) {
      return draw(points, "Rows of each day");
    }
    return draw(points, changes ? "Daily change" : level ? "Value" : "Compared value");
  }

  private static boolean grows(List<DayResult> days) {
    double[] moves =
        IntStream.range(1, days.size())
            .mapToDouble(i -> observed(days.get(i)) - observed(days.get(i - 1)))
            .toArray();
    return Arrays.stream(moves).filter(it -> it > 0).count()
        > RISES_PER_FALL * Arrays.stream(moves).filter(it -> it < 0).count();
  }

  private static double observed(DayResult day) {
    return requireNonNull(day.observed()).doubleValue();
  }

  private static List<String> draw(List<Point> points, String title) {
    int each = (points.size() + WIDTH - 1) / WIDTH;
    List<Point> columns = new ArrayList<>();
    for (int from = 0; from < points.size(); from += each) {
      List<Point> shared = points.subList(from, Math.min(points.size(), from + each));
      columns.add(
          shared.stream()
              .filter(Point::alarm)
              .findFirst()
              .orElse(
                  shared.stream().sorted(comparing(Point::value)).toList().get(shared.size() / 2)));
    }
    double low =
        Math.min(
            columns.stream().mapToDouble(Point::value).min().orElseThrow(),
            usual(columns, Point::min, Double.MAX_VALUE));
    double high =
        Math.max(
            columns.stream().mapToDouble(Point::value).max().orElseThrow(),
            usual(columns, Point::max, -Double.MAX_VALUE));
    double step = high > low ? high / (HEIGHT - 1) - low / (HEIGHT - 1) : 1;
    int margin = Math.max(figure(low).length(), figure(high).length());
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s, %s a column:  • value  ░ band  X alarm"
            .formatted(title, TextTable.counted(each, "day")));
    int top = high > low ? HEIGHT - 1 : 0;
    for (int row = top; row >= 0; row--) {
      String label = row == top ? figure(high) : row == 0 ? figure(low) : "";
      StringBuilder line = new StringBuilder(" ".repeat(margin - label.length()) + label + " │");
      for (Point point : columns) {
        if (Math.round((point.value() - low) / step) == row) {
          line.append(point.alarm() ? 'X' : '•');
        } else {
          line.append(
              point.banded()
                      && Math.round((point.min() - low) / step) <= row
                      && row <= Math.round((point.max() - low) / step)
                  ? '░'
                  : ' ');
        }
      }
      lines.add(line.toString().stripTrailing());
    }
    String first = points.get(0).date().toString();
    lines.add(
        " ".repeat(margin + 2)
            + first
            + " ".repeat(Math.max(2, columns.size() - 2 * first.length()))
            + points.get(points.size() - 1).date());
    return lines;
  }

  /** The median of a limit, so that one wide band does not flatten the rest. */
  private static double usual(List<Point> points, ToDoubleFunction<Point> limit, double ifNone) {
    double[] limits =
        points.stream()
            .filter(Point::banded)
            .mapToDouble(limit)
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    return limits.length == 0 ? ifNone : limits[limits.length / 2];
  }

  private static String figure(double value) {
    double size = Math.abs(value);
    boolean whole = size < 1e15 && (size >= 100 || value == Math.rint(value));
    return String.format(Locale.ROOT, whole ? "%,.0f" : "%.3g", value);
  }
}
