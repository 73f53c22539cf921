package io.plimsoll.core.containers;

import io.plimsoll.core.input.Labelled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a container is, as a sync, a validation or a profile finds it.
 *
 * @param name the name under which it can be read
 */
public record ContainerDescription(String name, Kind kind, List<Column> columns) {
  /** What stands behind a container's name. */
  public enum Kind implements Labelled {
    TABLE,
    VIEW,
    FILE,
    COMPUTED
  }

  /**
   * One column.
   *
   * @param type in the datastore's own words
   * @param statistics set by a profile
   */
  public record Column(String name, String type, @Nullable Statistics statistics) {}

  /**
   * A column's profile. Only numbers and times have a least and a greatest: those of a text column
   * would be someone's data.
   *
   * @param distinctCount null if the type cannot be compared
   * @param mean only of numbers
   */
  public record Statistics(
      long nullCount,
      @Nullable Long distinctCount,
      @Nullable String min,
      @Nullable String max,
      @Nullable String mean) {}

  public ContainerDescription {
    columns = List.copyOf(columns);
  }
}
