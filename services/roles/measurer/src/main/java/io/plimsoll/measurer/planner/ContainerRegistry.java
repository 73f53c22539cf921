package io.plimsoll.measurer.planner;

import io.plimsoll.core.commands.Command;
import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.TaskContext;
import io.plimsoll.runtime.streams.TypedStore;
import io.plimsoll.wire.mappings.MonitorMapping;
import java.util.function.UnaryOperator;

/**
 * What the planner knows of each container: what people have defined, and what has happened to it.
 */
final class ContainerRegistry {
  static final StoreDefinition<Monitor> MONITORS =
      new StoreDefinition<>("monitors", MonitorMapping.CODEC);
  static final StoreDefinition<ContainerState> STATES =
      new StoreDefinition<>("watches", ContainerState.CODEC);

  private final TaskContext task;
  private final KnownDatastores datastores;
  private final TypedStore<Monitor> monitors;
  private final TypedStore<ContainerState> states;

  private final TypedStore<StoredTable> tables;

  ContainerRegistry(TaskContext task, KnownDatastores datastores) {
    this.task = task;
    this.tables = task.store(TableReports.TABLES);
    this.datastores = datastores;
    this.monitors = task.store(MONITORS);
    this.states = task.store(STATES);
  }

  Monitor monitorOf(ContainerName container) {
    return monitors.get(container.toString()).orElseGet(() -> Monitor.unregistered(container));
  }

  void save(Monitor monitor) {
    monitors.put(monitor.container().toString(), monitor);
  }

  /**
   * A datastore that has left the configuration is taken for a database, so that a worker says it
   * is missing.
   */
  DatastoreKind kindOf(ContainerName container) {
    return datastores.kinds().getOrDefault(container.datastore(), DatastoreKind.DATABASE);
  }

  boolean isConfigured(ContainerName container) {
    return datastores.kinds().containsKey(container.datastore());
  }

  boolean hasFiles() {
    return datastores.kinds().containsValue(DatastoreKind.FILES);
  }

  ReadingPlan plan(Command command, Monitor monitor) {
    ContainerName container = command.container();
    TablePlan table =
        TablePlan.of(
                command,
                monitor,
                kindOf(container),
                () -> tables.get(container.toString()),
                task.now())
            .orElse(null);
    return new ReadingPlan(
        command, monitor, kindOf(container), stateOf(container), table, task.now());
  }

  ContainerState update(ContainerName container, UnaryOperator<ContainerState> change) {
    ContainerState before = stateOf(container);
    ContainerState after = change.apply(before);
    if (!after.equals(before)) {
      states.put(container.toString(), after);
    }
    return after;
  }

  ContainerState stateOf(ContainerName container) {
    return states.get(container.toString()).orElse(ContainerState.NEW);
  }
}
