package io.plimsoll.core.commands;

import io.plimsoll.core.checks.Check;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.CountSource;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Series;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.input.Numbers;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.scans.Reading;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.SeriesRequest;
import io.plimsoll.core.scans.UnaccountedRows;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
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
      Fields event, KnownDatastores datastores, String generatedId, Instant sentAt, Instant now) {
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
            event.optional("load_id").map(DocumentValue::name).orElse(generatedId),
            event.optional("attempt").map(DocumentValue::whole).orElse(1L),
            null),
        Times.past(
            "occurred_at",
            event.optional("occurred_at").map(DocumentValue::time).orElse(sentAt),
            now),
        event
            .optional("business_date")
            .map(it -> Times.businessDate(it.path(), it.date(), now))
            .orElse(null),
        count(event, "rows_written"),
        count(event, "total_rows"),
        event.optional("backfill").map(DocumentValue::flag).orElse(false));
  }

  private static @Nullable Long count(Fields event, String name) {
    return event.optional(name).map(it -> Numbers.count(name, it.whole())).orElse(null);
  }

  /** The same load, of the container that its name turned out to mean. */
  public Load of(ContainerName container) {
    return new Load(
        new Scan(container, scan.trigger(), scan.id(), scan.attempt(), scan.operationId()),
        occurredAt,
        businessDate,
        rowsWritten,
        totalRows,
        backfill);
  }

  /**
   * What must be the same each time that an attempt is sent, as in "total_rows 80". Its time is
   * left out, since a sender may take that anew. Stores keep this text, so its form must not
   * change.
   */
  public String numbers() {
    StringJoiner numbers = new StringJoiner(", ").setEmptyValue("no numbers");
    Optional.ofNullable(totalRows).ifPresent(it -> numbers.add("total_rows " + it));
    Optional.ofNullable(rowsWritten).ifPresent(it -> numbers.add("rows_written " + it));
    Optional.ofNullable(businessDate).ifPresent(it -> numbers.add("business_date " + it));
    return (backfill ? numbers.add("backfill true") : numbers).toString();
  }

  /** Why this load is refused, given the {@link #numbers} with which its attempt first came. */
  public InvalidInputException conflictWith(String earlier) {
    return conflict(scan, earlier, numbers());
  }

  /** The same for a load of which only the numbers are at hand. */
  public static InvalidInputException conflict(Scan scan, String earlier, String numbers) {
    return new InvalidInputException(
        "load_id",
        "%s of %s was already reported as attempt %d with %s, and now has %s. Send a higher attempt to replace it, or another load_id"
            .formatted(
                Text.quoted(scan.id()),
                Text.shortened(scan.container().toString()),
                scan.attempt(),
                earlier,
                numbers));
  }

  @Override
  public List<Check> checksOf(Monitor monitor) {
    return monitor.checks().stream()
        .filter(check -> monitor.settings().scanOnLoad() || check.expectsLoads())
        .filter(check -> !backfill || check.assertion().series().isDated())
        .toList();
  }

  @Override
  public List<SeriesRequest> seriesRequests(Monitor monitor, Predicate<Series> dueToday) {
    List<SeriesRequest> requests = new ArrayList<>(SeriesRequest.of(checksOf(monitor)));
    if (!backfill && (monitor.settings().volume().on() || accountsForRows(monitor))) {
      requests.add(SeriesRequest.of(Series.ROW_COUNT));
    }
    return requests;
  }

  @Override
  public boolean isUrgent() {
    return true;
  }

  /** What a load reports is its own. */
  @Override
  public boolean canShareReadingWith(Command next, Monitor monitor) {
    return next instanceof Load other
        && backfill == other.backfill
        && Objects.equals(businessDate, other.businessDate)
        && monitor.settings().count() != CountSource.REPORTED
        && !accountsForRows(monitor);
  }

  @Override
  public Ending ending(Set<Series> wanted, Reading reading) {
    return Ending.MEASUREMENT_AND_REPLY;
  }

  private boolean accountsForRows(Monitor monitor) {
    return checksOf(monitor).stream()
        .anyMatch(check -> check.assertion().series().equals(UnaccountedRows.SERIES));
  }
}
