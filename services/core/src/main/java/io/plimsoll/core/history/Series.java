package io.plimsoll.core.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is measured on a container. Checks that measure the same thing share one history. */
public record Series(Metric metric, List<String> fields, @Nullable String filter) {
  public static final Series ROW_COUNT = new Series(Metric.ROW_COUNT, List.of(), null);

  public static final Series STALENESS = new Series(Metric.STALENESS, List.of(), null);

  public Series {
    fields = List.copyOf(fields);
  }
}
