package io.plimsoll.catalog.operations;

import static java.util.stream.Collectors.toSet;

import io.plimsoll.catalog.access.Caller;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.containers.ContainerRows;
import io.plimsoll.catalog.containers.Containers;
import io.plimsoll.catalog.containers.StoredContainer;
import io.plimsoll.catalog.names.DuplicateContainers;
import io.plimsoll.core.checks.Category;
import io.plimsoll.core.checks.Check;
import io.plimsoll.core.commands.BackfillRequest;
import io.plimsoll.core.commands.HistoryImport;
import io.plimsoll.core.commands.ProfileRequest;
import io.plimsoll.core.commands.RebaselineRequest;
import io.plimsoll.core.commands.ScanRequest;
import io.plimsoll.core.commands.SyncRequest;
import io.plimsoll.core.commands.ValidationCommand;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.ContainerSettings;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.history.Trigger;
import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.Text;
import io.plimsoll.core.input.Times;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Turns a request for an operation into its commands. */
public final class OperationRequests {
  private final Operations operations;
  private final Containers containers;
  private final int historyDays;
  private final Clock clock;
  private final SqlGuard sqlGuard;

  public OperationRequests(
      Operations operations,
      Containers containers,
      int historyDays,
      Clock clock,
      SqlGuard sqlGuard) {
    this.sqlGuard = sqlGuard;
    this.operations = operations;
    this.containers = containers;
    this.historyDays = historyDays;
    this.clock = clock;
  }

  /** Returns the new operation's id. */
  public long start(Fields request, Caller caller) {
    String datastore = request.required("datastore").name();
    caller.require(Permission.OPERATE, datastore);
    containers.datastores().require("datastore", datastore, caller::sees);
    if (request.hasAny("query")) {
      sqlGuard.require(caller, List.of(datastore));
    }
    return start(request);
  }

  long start(Fields written) {
    OperationType type = written.required("type").choice(OperationType.class);
    String datastore = written.required("datastore").name();
    DatastoreKind kind = containers.datastores().require("datastore", datastore);
    if (kind == DatastoreKind.PUSH
        && !Set.of(OperationType.SCAN, OperationType.IMPORT, OperationType.REBASELINE)
            .contains(type)) {
      throw written.invalid(
          "datastore",
          "is a push datastore, which is never queried: its load events carry the counts");
    }
    Fields request =
        written
            .optional("container")
            .map(
                it ->
                    containers.names().resolveForMeasuring(new ContainerName(datastore, it.name())))
            .map(it -> written.with("container", it.name()))
            .orElse(written);
    if (type == OperationType.SYNC) {
      containers.names().prepareSync(datastore);
    }
    return operations.launch(
        handle ->
            switch (type) {
              case SCAN ->
                  scan(
                      handle,
                      request.only("type", "datastore", "container", "business_date", "categories"),
                      datastore);
              case SYNC -> sync(handle, request.only("type", "datastore"));
              case PROFILE ->
                  profile(handle, request.only("type", "datastore", "container"), datastore);
              case REBASELINE ->
                  rebaseline(handle, request.only("type", "datastore", "container"), datastore);
              case BACKFILL ->
                  backfill(handle, request.only("type", "datastore", "container"), datastore);
              case VALIDATE -> validate(request.only("type", "datastore", "query"), datastore);
              case IMPORT ->
                  importHistory(
                      handle, request.only("type", "datastore", "container", "days"), datastore);
            });
  }

  private PendingOperation scan(Handle handle, Fields request, String datastore) {
    LocalDate businessDate =
        request
            .optional("business_date")
            .map(it -> Times.businessDate(it.path(), it.date(), clock.instant()))
            .orElse(null);
    Set<Category> chosen =
        request.list("categories").stream().map(it -> it.choice(Category.class)).collect(toSet());
    Set<Category> categories = chosen.isEmpty() ? EnumSet.allOf(Category.class) : chosen;
    List<PendingOperation.Step> steps =
        selected(
                handle,
                request,
                datastore,
                monitor ->
                    monitor.checks().stream().map(Check::category).anyMatch(categories::contains))
            .map(
                monitor ->
                    PendingOperation.Step.of(
                        monitor,
                        Trigger.SCAN,
                        scan -> new ScanRequest(scan, businessDate, categories)))
            .toList();
    return PendingOperation.of(OperationType.SCAN, datastore, containerOf(request), steps)
        .warningIfEmpty("No container of " + datastore + " has an Active check to judge.");
  }

  private static PendingOperation profile(Handle handle, Fields request, String datastore) {
    List<PendingOperation.Step> steps =
        selected(handle, request, datastore, monitor -> true)
            .map(monitor -> PendingOperation.Step.of(monitor, Trigger.PROFILE, ProfileRequest::new))
            .toList();
    return PendingOperation.of(OperationType.PROFILE, datastore, containerOf(request), steps)
        .warningIfEmpty("No container of " + datastore + " is registered: sync it first.");
  }

  private static PendingOperation backfill(Handle handle, Fields request, String datastore) {
    List<PendingOperation.Step> steps =
        selected(handle, request, datastore, Monitor::canBeBackfilled)
            .map(
                monitor ->
                    PendingOperation.Step.of(monitor, Trigger.BACKFILL, BackfillRequest::new))
            .toList();
    if (steps.isEmpty()) {
      throw request.invalid(
          "datastore",
          "has no container with an auto check or a time_column. Set one, or name a container to be told of its candidates");
    }
    return PendingOperation.of(OperationType.BACKFILL, datastore, containerOf(request), steps);
  }

  private static PendingOperation rebaseline(Handle handle, Fields request, String datastore) {
    Predicate<Monitor> learns =
        monitor ->
            monitor.checks().stream()
                .anyMatch(check -> check.assertion().isDynamic() || check.isSchema());
    List<PendingOperation.Step> steps =
        selected(handle, request, datastore, learns)
            .filter(learns)
            .map(
                monitor ->
                    PendingOperation.Step.of(monitor, Trigger.REBASELINE, RebaselineRequest::new))
            .toList();
    return PendingOperation.of(OperationType.REBASELINE, datastore, containerOf(request), steps)
        .warningIfEmpty("There is no Active auto, schema or dynamicThreshold check to rebaseline.");
  }

  /**
   * An Inaccessible container is tried, not looked for in the list: it may be named another way,
   * and being listed is not being readable.
   */
  private static PendingOperation sync(Handle handle, Fields request) {
    String datastore = request.required("datastore").name();
    List<PendingOperation.Step> steps = new ArrayList<>();
    steps.add(
        new PendingOperation.Step(
            new ContainerName(datastore, SyncRunner.EVERY_CONTAINER),
            Trigger.SCAN,
            SyncRequest::new,
            null,
            true));
    for (StoredContainer container : new ContainerRows(handle).inaccessible(datastore)) {
      ContainerSettings settings = container.settings();
      if (settings.query() == null) {
        steps.add(
            PendingOperation.Step.validation(
                container.name(), settings, List.of(), ValidationCommand.Aim.RESTORE, false));
      }
    }
    return new PendingOperation(
        OperationType.SYNC,
        datastore,
        null,
        0,
        DuplicateContainers.warnings(handle, datastore),
        steps);
  }

  private static PendingOperation validate(Fields request, String datastore) {
    ContainerSettings settings =
        ContainerSettings.from(Fields.of(Map.of("query", request.required("query").text())));
    PendingOperation.Step step =
        PendingOperation.Step.validation(
            new ContainerName(datastore, "(query)"),
            settings,
            List.of(),
            ValidationCommand.Aim.CONFIRM,
            true);
    return PendingOperation.of(OperationType.VALIDATE, datastore, null, List.of(step));
  }

  private PendingOperation importHistory(Handle handle, Fields request, String datastore) {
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
    PendingOperation.Step step =
        PendingOperation.Step.of(
            containers.discoverMonitor(handle, container),
            Trigger.IMPORT,
            scan -> new HistoryImport(scan, days));
    return new PendingOperation(
        OperationType.IMPORT, datastore, container.name(), days.size(), warnings, List.of(step));
  }

  /**
   * The container that the request names, or else those of the datastore that are worth the work.
   */
  private static Stream<Monitor> selected(
      Handle handle, Fields request, String datastore, Predicate<Monitor> worthwhile) {
    ContainerRows rows = new ContainerRows(handle);
    String container = containerOf(request);
    if (container == null) {
      return rows.monitors(datastore).stream().filter(worthwhile);
    }
    return Stream.of(
        rows.monitor(new ContainerName(datastore, container))
            .orElseThrow(
                () ->
                    request.invalid(
                        "container",
                        Text.quoted(container)
                            + " is not registered: sync its datastore, apply a file that names it, or report a load")));
  }

  private static @Nullable String containerOf(Fields request) {
    return request.optional("container").map(DocumentValue::name).orElse(null);
  }
}
