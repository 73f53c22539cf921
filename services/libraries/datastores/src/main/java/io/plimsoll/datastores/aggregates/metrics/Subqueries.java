package io.plimsoll.datastores.aggregates.metrics;

import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import java.util.regex.Pattern;

/**
 * Finds subqueries in what people write. In a WHERE an engine plans one as a join, and inside an
 * aggregate it may run it again for each row. A wrong guess here costs only time.
 */
public final class Subqueries {
  private static final Pattern START =
      Pattern.compile("(?i)\\bselect\\b|\\(\\s*+(?:from|table|with)\\b");

  private Subqueries() {}

  public static boolean inFilter(Series series) {
    String filter = series.filter();
    return filter != null && in(filter);
  }

  public static boolean inCondition(Series series) {
    return series.metric().argument() == Metric.Argument.CONDITION && in(series.arguments().get(0));
  }

  public static boolean inEither(Series series) {
    return inFilter(series) || inCondition(series);
  }

  private static boolean in(String sql) {
    return START.matcher(ParenthesisCheck.bare(sql)).find();
  }
}
