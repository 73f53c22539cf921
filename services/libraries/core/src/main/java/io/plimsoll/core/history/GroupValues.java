package io.plimsoll.core.history;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The groups of one reading, by key.
 *
 * @param whole false if there were more than could be kept, so that an absent key says nothing
 */
public record GroupValues(Map<String, Ratio> values, boolean whole) {

  public static GroupValues of(List<GroupValue> kept, long total) {
    Map<String, Ratio> values = new LinkedHashMap<>();
    kept.forEach(part -> values.put(part.key(), part.value()));
    return new GroupValues(values, kept.size() == total);
  }

  /** A group that has no rows has a count of 0, and no other value. */
  public Optional<Ratio> valueOf(String key, Metric metric) {
    return Optional.ofNullable(values.get(key))
        .or(
            () ->
                Optional.of(Ratio.ZERO)
                    .filter(zero -> whole && metric.unit() == Metric.Unit.COUNT));
  }
}
