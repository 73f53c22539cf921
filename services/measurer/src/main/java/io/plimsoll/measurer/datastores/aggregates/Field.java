package io.plimsoll.measurer.datastores.aggregates;

import io.plimsoll.core.containers.Description;
import org.jspecify.annotations.Nullable;

/**
 * A column, and how to ask for it.
 *
 * @param type in the engine's own words
 * @param sql an expression for its value in a row of the source
 */
public record Field(String name, String type, Family family, String sql) {
  /** What can be done with a column's values. */
  public enum Family {
    NUMBER,
    DATE,
    /** A date and a time of day, without a zone. */
    LOCAL_TIME,
    INSTANT,
    TEXT,
    /** Values that can be told apart, and no more. */
    COMPARABLE,
    OPAQUE
  }

  public Description.Column toColumn(Description.@Nullable Statistics statistics) {
    return new Description.Column(name, type, statistics);
  }
}
