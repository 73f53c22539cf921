package io.plimsoll.catalog.access;

import static java.util.Objects.requireNonNull;

import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.http.HttpProblem;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a route's {@code id} names, and so whose datastore decides. */
public enum ResourceKind {
  /**
   * The route has no such id. The filter asks for the permission on any datastore, and the route
   * asks its {@link Caller} about those that the body names, or lists only those in the visible
   * datastores.
   */
  ANY(null),
  DATASTORE("SELECT name FROM datastores WHERE id = ?"),
  CONTAINER("SELECT datastore FROM containers WHERE id = ?"),
  CHECK("SELECT datastore FROM checks s JOIN containers c ON c.id = s.container_id WHERE s.id = ?"),
  ANOMALY(
      "SELECT datastore FROM anomalies s JOIN containers c ON c.id = s.container_id WHERE s.id = ?"),
  OPERATION("SELECT datastore FROM operations WHERE id = ?");

  private final @Nullable String query;

  ResourceKind(@Nullable String query) {
    this.query = query;
  }

  public String datastoreOf(Database database, long id) {
    return database
        .read(handle -> handle.select(requireNonNull(query), id).mapTo(String.class).findOne())
        .orElseThrow(() -> HttpProblem.notFound(name().toLowerCase(Locale.ROOT), id));
  }
}
