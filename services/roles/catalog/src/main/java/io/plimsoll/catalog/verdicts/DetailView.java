package io.plimsoll.catalog.verdicts;

import io.plimsoll.core.columns.Detail;
import io.plimsoll.core.verdicts.Finding;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Detail} in the API. */
public record DetailView(
    String measure,
    @Nullable String column,
    @Nullable String value,
    @Nullable LocalDate day,
    boolean severe,
    String clause,
    @Nullable String sql,
    @Nullable TrendView trend) {

  /** A measure against its past, oldest first. Every number is finite. */
  public record TrendView(
      boolean share,
      double observed,
      double usual,
      @Nullable Double min,
      @Nullable Double max,
      List<PastValue> past) {}

  /** A measure's value on an earlier day. */
  public record PastValue(LocalDate day, double value) {}

  public static List<DetailView> allOf(Finding finding) {
    return finding.details().stream()
        .map(
            it ->
                new DetailView(
                    it.measure(),
                    it.column(),
                    it.value(),
                    it.day(),
                    it.severe(),
                    it.clause(),
                    it.sql(),
                    trendOf(it)))
        .toList();
  }

  private static @Nullable TrendView trendOf(Detail detail) {
    Detail.Trend trend = detail.trend();
    if (trend == null || !Double.isFinite(trend.observed()) || !Double.isFinite(trend.usual())) {
      return null;
    }
    return new TrendView(
        trend.isShare(),
        trend.observed(),
        trend.usual(),
        trend.lowerLimit(),
        trend.upperLimit(),
        trend.past().entrySet().stream()
            .filter(it -> Double.isFinite(it.getValue()))
            .map(it -> new PastValue(it.getKey(), it.getValue()))
            .toList());
  }
}
