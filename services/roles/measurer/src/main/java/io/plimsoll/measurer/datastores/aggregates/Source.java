package io.plimsoll.measurer.datastores.aggregates;

import io.plimsoll.core.containers.Description;
import java.util.List;

/**
 * Where a container's rows are.
 *
 * @param sql what follows {@code FROM}, with every name in it already quoted
 * @param fields may leave out the columns that a reading has no use for
 */
public record Source(Description.Kind kind, String sql, List<Field> fields) {
  public Source {
    fields = List.copyOf(fields);
  }
}
