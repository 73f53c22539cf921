package io.plimsoll.measurer.planner;

import io.plimsoll.core.containers.ContainerName;
import io.plimsoll.core.containers.DatastoreKind;
import io.plimsoll.core.containers.Datastores;
import io.plimsoll.core.containers.Monitor;
import io.plimsoll.core.scans.Command;
import io.plimsoll.core.scans.Plan;
import io.plimsoll.core.scans.Watch;
import io.plimsoll.runtime.streams.Store;
import io.plimsoll.runtime.streams.StoreDefinition;
import io.plimsoll.runtime.streams.Task;
import io.plimsoll.wire.stores.StoreCodecs;
import java.util.function.UnaryOperator;

/**
 * What the planner knows of each container: what people have defined, and what has happened to it.
 */
final class Watchlist {
  static final StoreDefinition<Monitor> MONITORS =
      new StoreDefinition<>("monitors", StoreCodecs.MONITOR);
  static final StoreDefinition<Watch> WATCHES = new StoreDefinition<>("watches", StoreCodecs.WATCH);

  private final Task task;
  private final Datastores datastores;
  private final Store<Monitor> monitors;
  private final Store<Watch> watches;

  Watchlist(Task task, Datastores datastores) {
    this.task = task;
    this.datastores = datastores;
    this.monitors = task.store(MONITORS);
    this.watches = task.store(WATCHES);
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

  Plan plan(Command command, Monitor monitor) {
    ContainerName container = command.container();
    return new Plan(command, monitor, kindOf(container), watchOf(container), task.now());
  }

  Watch update(ContainerName container, UnaryOperator<Watch> change) {
    Watch before = watchOf(container);
    Watch after = change.apply(before);
    if (!after.equals(before)) {
      watches.put(container.toString(), after);
    }
    return after;
  }

  Watch watchOf(ContainerName container) {
    return watches.get(container.toString()).orElse(Watch.NEW);
  }
}
