package io.plimsoll.console;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.StringJoiner;

/** A small line, as the points of an SVG polyline in a box 100 wide and 24 high. */
public record Sparkline(String points, String description) {
  private static final int MARGIN = 2;
  private static final int WIDTH = 100 - 2 * MARGIN;
  private static final int HEIGHT = 24 - 2 * MARGIN;

  /** Takes values by day, oldest first. One value is a short level line. */
  public static Sparkline of(NavigableMap<LocalDate, BigDecimal> values, String noun) {
    if (values.isEmpty()) {
      return new Sparkline("", "No recent " + noun);
    }
    long firstDay = values.firstKey().toEpochDay();
    double days = (double) (values.lastKey().toEpochDay() - firstDay);
    double low = Collections.min(values.values()).doubleValue();
    double range = Collections.max(values.values()).doubleValue() - low;
    StringJoiner points = new StringJoiner(" ");
    values.forEach(
        (day, value) -> {
          double depth = range == 0 ? 0.5 : 1 - (value.doubleValue() - low) / range;
          long x = Math.round(MARGIN + WIDTH * (day.toEpochDay() - firstDay) / days);
          points.add(x + "," + Math.round(10 * (MARGIN + HEIGHT * depth)) / 10.0);
        });
    return new Sparkline(
        days == 0 ? "46,12 54,12" : points.toString(),
        "%s went from %s on %s to %s on %s"
            .formatted(
                Html.words(noun),
                Html.figure(values.firstEntry().getValue()),
                values.firstKey(),
                Html.figure(values.lastEntry().getValue()),
                values.lastKey()));
  }
}
