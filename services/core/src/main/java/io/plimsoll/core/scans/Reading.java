package io.plimsoll.core.scans;

import io.plimsoll.core.history.Series;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one look at a container found.
 *
 * @param error why the container could not be read, as a sentence; there are then no values
 */
public record Reading(Instant takenAt, List<MeasuredValue> values, @Nullable String error) {
  public Reading {
    values = List.copyOf(values);
  }

  public static Reading of(Instant takenAt, List<MeasuredValue> values) {
    return new Reading(takenAt, values, null);
  }

  public static Reading failed(Instant takenAt, String error) {
    return new Reading(takenAt, List.of(), error);
  }

  public Optional<MeasuredValue> valueOf(Series series) {
    return values.stream().filter(value -> value.series().equals(series)).findFirst();
  }

  /** This reading as a scan that asked only for {@code wanted} would have seen it. */
  public Reading restrictedTo(Set<Series> wanted) {
    return new Reading(
        takenAt, values.stream().filter(value -> wanted.contains(value.series())).toList(), error);
  }
}
