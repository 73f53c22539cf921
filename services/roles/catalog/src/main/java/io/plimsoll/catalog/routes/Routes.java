package io.plimsoll.catalog.routes;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.database.Outbox;
import io.plimsoll.catalog.http.HttpProblem;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.containers.KnownDatastores;
import io.plimsoll.core.input.Fields;
import io.plimsoll.core.input.InvalidInputException;
import io.plimsoll.core.notices.Route;
import io.plimsoll.wire.notifications.RoutingTable;
import io.plimsoll.wire.topics.Topic;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;

/** Saves and deletes routes, and tells the notifier. */
public final class Routes {
  private static final int MAX = 500;

  private final Database database;
  private final Outbox outbox;
  private final Topic<RoutingTable> topic;
  private final KnownDatastores datastores;
  private final KnownDestinations destinations;
  private final Clock clock;

  public Routes(
      Database database,
      Outbox outbox,
      Topic<RoutingTable> topic,
      KnownDatastores datastores,
      KnownDestinations destinations,
      Clock clock) {
    this.database = database;
    this.outbox = outbox;
    this.topic = topic;
    this.datastores = datastores;
    this.destinations = destinations;
    this.clock = clock;
  }

  /** Reads one from a request, and refuses what would quietly reach nobody. */
  public Route read(Fields fields) {
    Route route = Route.from(fields);
    destinations.require(fields.required("to"));
    fields.oneOrMore("containers").forEach(datastores::requireCoverable);
    return route;
  }

  /** Whether its destination is still configured. */
  public boolean hasDestination(Route route) {
    return destinations.types().containsKey(route.to());
  }

  public List<StoredRoute> all() {
    return database.read(this::all);
  }

  public List<StoredRoute> all(Handle handle) {
    return new RouteRows(handle).all();
  }

  public StoredRoute save(Fields body) {
    Route route = read(body);
    return outbox.commitAndSend(
        handle -> {
          save(handle, route);
          return named(handle, route.name()).orElseThrow();
        });
  }

  /** Returns the one of the same name that it has replaced. */
  public Optional<Route> save(Handle handle, Route route) {
    Optional<Route> before = named(handle, route.name()).map(StoredRoute::route);
    if (before.filter(route::equals).isEmpty()) {
      change(handle, rows -> rows.save(route));
    }
    return before;
  }

  public void delete(long id) {
    outbox.commitAndSend(handle -> delete(handle, id));
  }

  public StoredRoute delete(Handle handle, long id) {
    StoredRoute route =
        all(handle).stream()
            .filter(it -> it.id() == id)
            .findFirst()
            .orElseThrow(() -> HttpProblem.notFound("route", id));
    change(handle, rows -> rows.delete(id));
    return route;
  }

  /** Tells the notifier of the routes as they are. */
  public void publish(Handle handle) {
    change(handle, rows -> {});
  }

  private Optional<StoredRoute> named(Handle handle, String name) {
    return all(handle).stream().filter(it -> it.route().name().equals(name)).findFirst();
  }

  private void change(Handle handle, Consumer<RouteRows> change) {
    RouteRows rows = new RouteRows(handle);
    // From the clock, so that a catalog restored from a backup still outranks what Kafka holds.
    Revision revision = rows.nextRevision(clock.millis());
    change.accept(rows);
    RoutingTable routing =
        new RoutingTable(revision, rows.all().stream().map(StoredRoute::route).toList());
    if (routing.routes().size() > MAX
        || topic.codec().encode(routing).length > Topic.MAX_RECORD_BYTES) {
      throw new InvalidInputException(
          "routes",
          "would be over "
              + MAX
              + ", or over 900 KiB: let patterns and tags cover more with fewer");
    }
    Outbox.add(handle, topic, routing);
  }
}
