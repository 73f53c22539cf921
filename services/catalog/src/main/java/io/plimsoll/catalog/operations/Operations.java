package io.plimsoll.catalog.operations;

import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.catalog.database.Page;
import io.plimsoll.catalog.http.Problem;
import io.plimsoll.catalog.http.Waits;
import io.plimsoll.catalog.loads.VerdictRows;
import io.plimsoll.catalog.loads.VerdictView;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Times;
import io.plimsoll.core.input.Value;
import io.plimsoll.core.scans.HistoryImport;
import io.plimsoll.core.scans.Scan;
import io.plimsoll.core.scans.ScanRequest;
import io.plimsoll.core.scans.Trigger;
import io.plimsoll.wire.messages.Dispatch;
import io.plimsoll.wire.topics.Topic;
import io.smallrye.mutiny.Uni;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;

/** Starts operations and follows them. */
public final class Operations {
  private final Database database;
  private final Outbox outbox;
  private final Containers containers;
  private final Topic<Dispatch> commands;
  private final Waits waits;
  private final int historyDays;
  private final Clock clock;

  public Operations(
      Database database,
      Outbox outbox,
      Containers containers,
      Topic<Dispatch> commands,
      Waits waits,
      int historyDays,
      Clock clock) {
    this.database = database;
    this.outbox = outbox;
    this.containers = containers;
    this.commands = commands;
    this.waits = waits;
    this.historyDays = historyDays;
    this.clock = clock;
  }

  /** Returns the new operation's id. */
  public long start(Fields request) {
    OperationType type = request.required("type").choice(OperationType.class);
    String datastore = request.required("datastore").name();
    DatastoreKind kind = containers.datastores().require("datastore", datastore);
    return switch (type) {
      case SCAN ->
          scan(request.only("type", "datastore", "container", "business_date"), datastore, kind);
      case IMPORT ->
          importHistory(request.only("type", "datastore", "container", "days"), datastore);
    };
  }

  public OperationView get(long id) {
    return database
        .read(handle -> new OperationRows(handle).find(id))
        .orElseThrow(() -> Problem.notFound("operation", id));
  }

  /** The operation once it has ended, or as it stands when the time is up. */
  public Uni<OperationView> await(long id, Duration patience) {
    AtomicReference<OperationView> latest = new AtomicReference<>(get(id));
    return waits
        .until(
            id,
            patience,
            () ->
                Optional.of(latest.updateAndGet(stale -> get(id))).filter(OperationView::hasEnded))
        .map(ended -> requireNonNull(latest.get()));
  }

  public Page<OperationView> list(Page.Request request) {
    return database.read(handle -> new OperationRows(handle).list(request));
  }

  public Page<VerdictView> verdicts(long id, Page.Request request) {
    long known = get(id).id();
    return database.read(handle -> new VerdictRows(handle).ofOperation(known, request));
  }

  private long scan(Fields request, String datastore, DatastoreKind kind) {
    if (kind == DatastoreKind.PUSH) {
      throw request.invalid(
          "datastore",
          "is a push datastore, which is never queried: report a load with total_rows instead");
    }
    String container = request.optional("container").map(Value::name).orElse(null);
    LocalDate businessDate =
        request
            .optional("business_date")
            .map(it -> Times.businessDate(it.path(), it.date(), clock.instant()))
            .orElse(null);
    return outbox.commitAndSend(
        handle -> {
          ContainerRows rows = new ContainerRows(handle);
          List<Monitor> monitors =
              container == null
                  ? rows.monitorsWithActiveChecks(datastore)
                  : List.of(
                      rows.monitor(new ContainerName(datastore, container))
                          .orElseThrow(
                              () ->
                                  request.invalid(
                                      "container",
                                      Text.quoted(container)
                                          + " is not registered: apply a file that names it, or report a load")));
          List<String> warnings =
              monitors.isEmpty()
                  ? List.of("No container of " + datastore + " has an Active check.")
                  : List.of();
          long id =
              new OperationRows(handle)
                  .insert(
                      OperationType.SCAN,
                      datastore,
                      container,
                      monitors.size(),
                      warnings,
                      clock.instant());
          for (Monitor monitor : monitors) {
            Outbox.add(
                handle,
                commands,
                new Dispatch(
                    new ScanRequest(scanOf(monitor, Trigger.SCAN, id), businessDate), monitor));
          }
          return id;
        });
  }

  private long importHistory(Fields request, String datastore) {
    ContainerName container = new ContainerName(datastore, request.required("container").name());
    SortedMap<LocalDate, Long> days =
        HistoryImport.readDays(request.required("days"), clock.instant());
    int surplus = days.size() - historyDays;
    List<String> warnings =
        surplus > 0
            ? List.of(
                "History keeps the newest %d days (plimsoll.history-days), so the oldest %d are left out."
                    .formatted(historyDays, surplus))
            : List.of();
    while (days.size() > historyDays) {
      days.remove(days.firstKey());
    }
    return outbox.commitAndSend(
        handle -> {
          Monitor monitor = containers.discoverMonitor(handle, container);
          long id =
              new OperationRows(handle)
                  .insert(
                      OperationType.IMPORT,
                      datastore,
                      container.name(),
                      days.size(),
                      warnings,
                      clock.instant());
          Outbox.add(
              handle,
              commands,
              new Dispatch(new HistoryImport(scanOf(monitor, Trigger.IMPORT, id), days), monitor));
          return id;
        });
  }

  /** Its id is not the operation's: a catalog restored from a backup would use that one twice. */
  private static Scan scanOf(Monitor monitor, Trigger trigger, long operationId) {
    return new Scan(monitor.container(), trigger, UUID.randomUUID().toString(), 1, operationId);
  }
}
