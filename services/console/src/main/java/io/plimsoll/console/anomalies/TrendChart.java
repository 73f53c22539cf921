package io.plimsoll.console.anomalies;

import io.plimsoll.catalog.verdicts.DetailView;
import io.plimsoll.core.input.Wording;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A detail's measure against its past and its limits, in an SVG box 300 wide and 72 high. Its
 * readings are evenly spaced, and the one at fault is the last.
 *
 * @param past the points of a polyline
 * @param step those of the line from the last of them to the observed value
 * @param span the days that it covers, and its scale unless that is linear
 */
public record TrendChart(
    String past,
    String step,
    double observedY,
    double usualY,
    double limitsY,
    double limitsHeight,
    String observed,
    String usual,
    String limits,
    String span) {
  private static final int LEFT = 4;
  private static final int RIGHT = 292;
  private static final int TOP = 6;
  private static final int BOTTOM = 66;
  private static final int HEIGHT = 72;

  /** Sizes that differ by more than this factor are drawn by their logarithms. */
  private static final int WIDE = 20;

  private record Scale(double low, double high, boolean isLogarithmic) {
    static Scale of(DetailView.TrendView trend) {
      DoubleSummaryStatistics all =
          Stream.of(
                  trend.past().stream().map(DetailView.PastValue::value),
                  Stream.of(trend.observed(), trend.usual()),
                  Stream.ofNullable(trend.min()),
                  Stream.ofNullable(trend.max()))
              .flatMap(it -> it)
              .mapToDouble(it -> it)
              .summaryStatistics();
      return new Scale(
          all.getMin(),
          all.getMax(),
          !trend.share() && all.getMin() > 0 && all.getMax() > WIDE * all.getMin());
    }

    double y(double value) {
      if (low == high) {
        return HEIGHT / 2.0;
      }
      double height =
          isLogarithmic
              ? Math.log(value / low) / Math.log(high / low)
              : (value - low) / (high - low);
      return Math.round(10 * (BOTTOM - (BOTTOM - TOP) * height)) / 10.0;
    }
  }

  static TrendChart of(DetailView.TrendView trend) {
    Scale scale = Scale.of(trend);
    List<DetailView.PastValue> days = trend.past();
    StringJoiner past = new StringJoiner(" ");
    String last = "";
    for (int index = 0; index < days.size(); index++) {
      last = (LEFT + (RIGHT - LEFT) * index / days.size()) + "," + scale.y(days.get(index).value());
      past.add(last);
    }
    double top = trend.max() == null ? 0 : scale.y(trend.max());
    double bottom = trend.min() == null ? HEIGHT : scale.y(trend.min());
    return new TrendChart(
        past.toString(),
        last + " " + RIGHT + "," + scale.y(trend.observed()),
        scale.y(trend.observed()),
        scale.y(trend.usual()),
        top,
        Math.max(1, bottom - top),
        number(trend.observed(), trend.share()),
        number(trend.usual(), trend.share()),
        limits(trend.min(), trend.max(), trend.share()),
        (days.isEmpty() ? "No earlier days" : "Since " + Wording.day(days.get(0).day()))
            + (scale.isLogarithmic() ? ", on a log scale" : ""));
  }

  private static String limits(@Nullable Double min, @Nullable Double max, boolean isShare) {
    if (min == null) {
      return max == null ? "none" : "up to " + number(max, isShare);
    }
    return number(min, isShare) + (max == null ? " or more" : " to " + number(max, isShare));
  }

  /** Three digits, or all those before the point. */
  private static String number(double value, boolean isShare) {
    BigDecimal exact = BigDecimal.valueOf(value).movePointRight(isShare ? 2 : 0);
    int decimals = Math.max(0, exact.round(new MathContext(3)).stripTrailingZeros().scale());
    return String.format(Locale.ROOT, "%,." + decimals + "f", exact) + (isShare ? "%" : "");
  }
}
