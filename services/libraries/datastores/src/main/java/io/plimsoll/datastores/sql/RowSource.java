package io.plimsoll.datastores.sql;

import io.plimsoll.core.containers.ContainerDescription;
import java.util.List;

/**
 * Where a container's rows are.
 *
 * @param sql what follows {@code FROM}, with every name in it already quoted
 * @param columns may leave out the columns that a reading has no use for
 */
public record RowSource(ContainerDescription.Kind kind, String sql, List<SourceColumn> columns) {
  public RowSource {
    columns = List.copyOf(columns);
  }
}
