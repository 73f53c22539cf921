package io.plimsoll.core.checks;

import io.plimsoll.core.history.Metric;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.input.Labelled;
import java.util.Locale;

/** The kinds of AI Managed check. A container has at most one of each. */
public enum ManagedCheckKind implements Labelled {
  DAILY_CHANGE(Metric.ROW_COUNT),
  WEEKLY_CHANGE(Metric.ROW_COUNT),
  FOUR_WEEK_CHANGE(Metric.ROW_COUNT),
  MAXIMUM_AGE(Metric.STALENESS);

  private final Metric metric;

  ManagedCheckKind(Metric metric) {
    this.metric = metric;
  }

  /** The series that it learns from. */
  public Series series() {
    return Series.of(metric);
  }

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
