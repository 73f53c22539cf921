package io.plimsoll.core.containers;

import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * When loads should come.
 *
 * @param cron null if that is to be learned from the loads themselves
 * @param grace how late a load may be; null for the default
 */
public record ExpectedLoads(@Nullable String cron, @Nullable Duration grace) {
  public static final Duration GRACE_OF_A_CRON = Duration.ofHours(1);

  /**
   * Of a series of the metric {@code lateness}, whose arguments are these two, or empty in their
   * place.
   */
  public static ExpectedLoads of(Series series) {
    List<String> arguments = series.arguments();
    return new ExpectedLoads(
        arguments.get(0).isEmpty() ? null : arguments.get(0),
        arguments.get(1).isEmpty() ? null : Duration.parse(arguments.get(1)));
  }

  public Series lateness() {
    return Series.of(Metric.LATENESS)
        .given(List.of(Objects.toString(cron, ""), Objects.toString(grace, "")));
  }
}
