package io.plimsoll.catalog.routes;

import io.plimsoll.catalog.database.JsonDocuments;
import io.plimsoll.core.checks.Revision;
import io.plimsoll.core.notices.Route;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** The SQL of routes. */
record RouteRows(Handle handle) {
  List<StoredRoute> all() {
    return handle
        .select("SELECT id, definition FROM routes ORDER BY id")
        .map(
            (row, context) ->
                new StoredRoute(row.getLong(1), Route.from(JsonDocuments.fields(row.getString(2)))))
        .list();
  }

  /** Adds it, or replaces the one of the same name. */
  void save(Route route) {
    handle.execute(
        "INSERT INTO routes (name, definition) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET definition = excluded.definition",
        route.name(),
        JsonDocuments.write(route.toFields()));
  }

  void delete(long id) {
    handle.execute("DELETE FROM routes WHERE id = ?", id);
  }

  /**
   * Takes a revision of at least {@code least}, which makes every other change wait for this
   * commit.
   */
  Revision nextRevision(long least) {
    return new Revision(
        handle
            .select(
                "UPDATE routing SET revision = CASE WHEN revision < ? THEN ? ELSE revision + 1 END RETURNING revision",
                least,
                least)
            .mapTo(Long.class)
            .one());
  }
}
