package io.plimsoll.core.scans;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.Datastores;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.input.Value;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline has finished writing to a container.
 *
 * @param occurredAt when {@code totalRows} was counted
 * @param backfill whether the load rewrote past data
 */
public record Load(
    Scan scan,
    Instant occurredAt,
    @Nullable LocalDate businessDate,
    @Nullable Long rowsWritten,
    @Nullable Long totalRows,
    boolean backfill)
    implements Command {
  public static final int MAX_EVENT_BYTES = 64 * 1024;

  /**
   * Reads a load event, from HTTP or from Kafka.
   *
   * @param generatedId its id if it has none
   * @param sentAt its time if it has none
   */
  public static Load from(
      Fields event, Datastores datastores, String generatedId, Instant sentAt, Instant now) {
    event.only(
        "datastore",
        "container",
        "load_id",
        "attempt",
        "occurred_at",
        "business_date",
        "rows_written",
        "total_rows",
        "backfill");
    String datastore = event.required("datastore").name();
    String container = event.required("container").name();
    datastores.require("datastore", datastore);
    return new Load(
        new Scan(
            new ContainerName(datastore, container),
            Trigger.LOAD,
            event.optional("load_id").map(Value::name).orElse(generatedId),
            event.optional("attempt").map(Value::whole).orElse(1L),
            null),
        Times.past(
            "occurred_at", event.optional("occurred_at").map(Value::time).orElse(sentAt), now),
        event
            .optional("business_date")
            .map(it -> Times.businessDate(it.path(), it.date(), now))
            .orElse(null),
        count(event, "rows_written"),
        count(event, "total_rows"),
        event.optional("backfill").map(Value::flag).orElse(false));
  }

  private static @Nullable Long count(Fields event, String name) {
    return event.optional(name).map(it -> Numbers.count(name, it.whole())).orElse(null);
  }

  @Override
  public Kind kind() {
    return Kind.LOAD;
  }
}
