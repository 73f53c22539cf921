package io.plimsoll.catalog.containers;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.plimsoll.core.containers.ContainerDescription;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column in the API. Only a profile fills in its statistics. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ColumnView(
    String name,
    String type,
    @Nullable Long nullCount,
    @Nullable Long distinctCount,
    @Nullable String min,
    @Nullable String max,
    @Nullable String mean) {

  /** A container's last profile. */
  public record Profile(
      Instant profiledAt, @Nullable BigDecimal rowCount, List<ColumnView> columns) {}

  public static List<ColumnView> of(ContainerDescription description) {
    return description.columns().stream().map(ColumnView::of).toList();
  }

  private static ColumnView of(ContainerDescription.Column column) {
    ContainerDescription.Statistics found = column.statistics();
    return found == null
        ? new ColumnView(column.name(), column.type(), null, null, null, null, null)
        : new ColumnView(
            column.name(),
            column.type(),
            found.nullCount(),
            found.distinctCount(),
            found.min(),
            found.max(),
            found.mean());
  }
}
